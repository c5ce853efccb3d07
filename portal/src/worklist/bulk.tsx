import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ComponentType, ReactElement } from 'react';
import type { Chosen } from '../shell/chosen-rows.ts';
import { useOpenDialog, type Closable } from './ActionsMenu.tsx';

export interface BulkProps extends Closable {
  ids: string[];
  onDone?: () => void;
}

interface Props {
  label: string;
  color?: string;
  chosen: Chosen;
  dialog: ComponentType<BulkProps>;
}

/** The rows are settled before the dialog opens, so that one which arrives meanwhile is not swept in. */
export function BulkButton({ label, color, chosen, dialog }: Props): ReactElement {
  const open = useOpenDialog();
  const { mutate, isPending } = useMutation({
    mutationFn: chosen.ids,
    onSuccess: (ids) => open<Omit<BulkProps, 'onClose'>>(dialog, { ids, onDone: chosen.clear }),
    onError: (error) => toastError('That did not work', error),
  });
  return (
    <Button color={color} loading={isPending} onClick={() => mutate()}>
      {label}
    </Button>
  );
}

const KINDS = {
  study: { entity: Study, many: 'studies', going: 'They will be hidden with their images and reports.' },
  patient: { entity: Patient, many: 'patients', going: 'All of their studies are also deleted.' },
};

export function DeleteChosen({ kind, chosen }: { kind: keyof typeof KINDS; chosen: Chosen }): ReactElement {
  const { entity, many, going } = KINDS[kind];
  const dialog = ({ ids, onDone, onClose }: BulkProps): ReactElement => (
    <ConfirmDialog
      title={`Delete ${ids.length} ${ids.length === 1 ? kind : many}?`}
      message={`${going} A super admin can restore them.`}
      confirmLabel="Delete"
      destructive
      onConfirm={async () => {
        await api.post(`/api/entity/${entity.name}/delete`, { ids });
        toastSuccess('All selected items are deleted successfully');
        onDone?.();
      }}
      onClose={onClose}
    />
  );
  return <BulkButton label="Delete" color="red" dialog={dialog} chosen={chosen} />;
}
