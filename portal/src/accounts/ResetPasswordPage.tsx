import { api } from '@chordae/ui/client/api.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Stack, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { PublicPage } from '../shell/PublicPage.tsx';
import { NewPassword, type NewPasswordValues } from './NewPassword.tsx';
import { IncompleteLink } from './Outcome.tsx';

export default function ResetPasswordPage(): ReactElement {
  const navigate = useNavigate();
  const [link] = useSearchParams();
  const username = link.get('username') ?? '';
  const form = useApiForm<NewPasswordValues>();
  async function reset({ password }: NewPasswordValues): Promise<void> {
    await api.post('/api/account/reset-password', { token: link.get('token') ?? '', username, password });
    toastSuccess('Your password has been reset');
    await navigate('/login', { replace: true });
  }
  if (!username || !link.get('token')) return <IncompleteLink />;
  return (
    <PublicPage title="Choose a new password" width={420}>
      <form noValidate onSubmit={form.submit(reset, 'Password could not be changed:')}>
        <Stack gap="sm">
          <TextInput label="Account" size="sm" variant="unstyled" autoComplete="username" readOnly value={username} />
          <NewPassword form={form} size="sm" />
          <Button type="submit" size="sm" mt={4} loading={form.isBusy}>
            Confirm Password
          </Button>
          <Anchor component={Link} to="/reset-password-request" size="xs" ta="center">
            Ask for a new link
          </Anchor>
        </Stack>
      </form>
    </PublicPage>
  );
}
