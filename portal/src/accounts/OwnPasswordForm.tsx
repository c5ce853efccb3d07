import { useApiForm } from '@chordae/ui/forms/form.ts';
import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useEffect, type ReactElement } from 'react';
import { NewPassword, type NewPasswordValues } from './NewPassword.tsx';
import { signIn, type Credentials } from './sign-in.ts';

/** Finishes a sign-in whose password an administrator chose. */
export function OwnPasswordForm({ given }: { given: Credentials }): ReactElement {
  const form = useApiForm<NewPasswordValues>();
  const { setFocus } = form;
  useEffect(() => setFocus('password'), [setFocus]);
  return (
    <form noValidate onSubmit={form.submit(({ password }) => signIn({ ...given, newPassword: password }))}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          An administrator chose your password. Replace it with one that only you know.
        </Text>
        <TextInput
          label="Account"
          size="sm"
          variant="unstyled"
          autoComplete="username"
          readOnly
          value={given.username}
        />
        <NewPassword form={form} size="sm" label="New Password" />
        <Button type="submit" size="sm" mt={4} loading={form.isBusy}>
          Save and Login
        </Button>
      </Stack>
    </form>
  );
}
