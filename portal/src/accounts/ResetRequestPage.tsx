import { api } from '@chordae/ui/client/api.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { PublicPage } from '../shell/PublicPage.tsx';
import { NO_MAIL } from './Outcome.tsx';
import { EMAIL_RULES, useSignInOptions } from './sign-in.ts';

export default function ResetRequestPage(): ReactElement {
  const navigate = useNavigate();
  const note = useSignInOptions()?.sendsMail === false ? NO_MAIL : undefined;
  const form = useApiForm<{ username: string }>();
  async function send(values: { username: string }): Promise<void> {
    await api.post('/api/account/reset-password-request', values);
    toastSuccess('Reset Password Email has been sent to the address entered', note);
    await navigate('/login');
  }
  return (
    <PublicPage title="Reset your password">
      <form noValidate onSubmit={form.submit(send, 'Sending request failed')}>
        <TextInput
          label="Email"
          description={note}
          size="sm"
          type="email"
          autoComplete="username"
          autoFocus
          {...form.field('username', EMAIL_RULES)}
        />
        <Group justify="flex-end" gap={8} mt="md">
          <Button component={Link} to="/login" size="sm" variant="default">
            Cancel
          </Button>
          <Button type="submit" size="sm" loading={form.isBusy}>
            Reset Password
          </Button>
        </Group>
      </form>
    </PublicPage>
  );
}
