import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Presented, Row } from '@chordae/domain/entities/model/entity.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { optionsOf } from '../shell/administration.ts';

export type OrderRecord = Presented<typeof Order> & { patient: Row<typeof Patient> };
export const ORDERS = `/api/entity/${Order.name}`;

export function StartDialog({ order, onClose }: { order: OrderRecord; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm({ defaultValues: { studyType: order.studyType ?? '' } });
  const start = form.submit(async (values) => {
    await api.post(`${ORDERS}/${order.id}/start`, values);
    toastSuccess('Study Created');
    await navigate(`/patientprofile/${order.patientId}`);
  }, 'Could not create study');
  return (
    <FormDialog title="Start Study" submitLabel="Start" isBusy={form.isBusy} onSubmit={start} onClose={onClose}>
      <Text size="xs">
        {formatPatientName(order.patient)}: {order.description}. An echo or CT starts by itself with its first image.
      </Text>
      <NativeSelect
        data-autofocus
        label="Study Type"
        data={[{ value: '', label: 'Choose…' }, ...optionsOf(STUDY_TYPES)]}
        {...form.field('studyType', required('Study Type is required'))}
      />
    </FormDialog>
  );
}
