import { api } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, PasswordInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { refreshAnswers } from '../../shell/administration.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { NewPassword, type NewPasswordValues } from '../NewPassword.tsx';

type Values = NewPasswordValues & { currentPassword: string };

function ChangeDialog({ onClose }: { onClose: () => void }): ReactElement {
  const form = useApiForm<Values>();
  async function change({ currentPassword, password }: Values): Promise<void> {
    await api.post('/api/account/password', { currentPassword, password });
    announceSignInChange();
    toastSuccess('Your password has been changed', 'Your other sign-ins have ended.');
    onClose();
    await refreshAnswers();
  }
  return (
    <FormDialog title="Change Password" isBusy={form.isBusy} onSubmit={form.submit(change)} onClose={onClose}>
      <PasswordInput
        label="Current Password"
        autoComplete="current-password"
        data-autofocus
        {...form.field('currentPassword', { required: 'Password is required' })}
      />
      <NewPassword form={form} label="New Password" />
    </FormDialog>
  );
}

export function PasswordCard(): ReactElement {
  const [isChanging, setChanging] = useState(false);
  const hint = (
    <>
      Forgotten it, or never had one?{' '}
      <Anchor component={Link} to="/reset-password-request" inherit>
        Reset Password
      </Anchor>
    </>
  );
  const action = (
    <Button variant="default" onClick={() => setChanging(true)}>
      Change Password
    </Button>
  );
  return (
    <Card title="Password" hint={hint} action={action}>
      {isChanging && <ChangeDialog onClose={() => setChanging(false)} />}
    </Card>
  );
}
