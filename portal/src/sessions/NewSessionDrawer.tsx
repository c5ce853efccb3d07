import { todayIn } from '@chordae/domain/dates.ts';
import { SESSION_PERIODS, SESSION_TYPES } from '@chordae/domain/sessions.ts';
import { api } from '@chordae/ui/client/api.ts';
import { DayField } from '@chordae/ui/forms/DayField.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { optionsOf, OWN_TIME_ZONE, refreshAnswers, siteOptions } from '../shell/administration.ts';
import { sessionSites } from '../shell/roles.ts';
import { SESSIONS } from './sessions.ts';

const CHOOSE = { value: '', label: 'Choose…' };

export function NewSessionDrawer({ onClose }: { onClose: () => void }): ReactElement {
  const user = useSignedInUser();
  const sites = sessionSites(user);
  const form = useApiForm({
    defaultValues: {
      sessionDate: todayIn(sites[0]?.timeZone ?? OWN_TIME_ZONE),
      sessionType: 'SCANNING',
      siteId: sites.length === 1 ? sites[0]?.id : '',
      sessionPeriod: '',
    },
  });
  const create = form.submit(async (values) => {
    await api.post(SESSIONS, { ...values, userId: user.id });
    await refreshAnswers();
    onClose();
  });
  return (
    <FormDialog
      asDrawer
      title="Create a session"
      submitLabel="Create"
      isBusy={form.isBusy}
      onSubmit={create}
      onClose={onClose}
    >
      <DayField label="Date" form={form} name="sessionDate" whenEmpty="Date is required" data-autofocus />
      <NativeSelect
        label="Service Type"
        data={optionsOf({ SCANNING: SESSION_TYPES.SCANNING })}
        {...form.field('sessionType')}
      />
      <NativeSelect
        label="Site"
        data={[CHOOSE, ...siteOptions(sites)]}
        {...form.field('siteId', required('Site is required'))}
      />
      <NativeSelect
        label="Session Period"
        data={[CHOOSE, ...optionsOf(SESSION_PERIODS)]}
        {...form.field('sessionPeriod', required('Session period is required'))}
      />
    </FormDialog>
  );
}
