import type { SignInState } from '@chordae/domain/access/records.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { Anchor, Button, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type FormEvent, type ReactElement } from 'react';
import { Link } from 'react-router';
import { PublicFrame } from '../../shell/PublicPage.tsx';
import { SSO_PAGE, useSignInOptions } from '../sign-in.ts';

export default function UnlockForm({ state }: { state: SignInState }): ReactElement {
  const isLocked = state.hold === 'LOCKED';
  const provider = useSignInOptions()?.singleSignOn;
  const [typed, setTyped] = useState('');
  const box = useRef<HTMLInputElement>(null);
  const attempt = useMutation({
    mutationFn: () =>
      isLocked
        ? api.post('/api/authorization/unlock', { password: typed })
        : api.post('/api/authorization/second-factor', { code: typed }),
    onSuccess: announceSignInChange,
    onError: () => box.current?.select(),
  });
  // The dialog opens after this is first drawn, and would take the focus back.
  useEffect(() => box.current?.focus(), []);
  useEffect(() => {
    const title = document.title;
    document.title = 'Locked · Chordae';
    return () => {
      if (document.title === 'Locked · Chordae') document.title = title;
    };
  }, []);

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (typed) attempt.mutate();
  }

  const input = {
    ref: box,
    size: 'sm',
    value: typed,
    error: attempt.error && explain(attempt.error),
    onChange: (event: FormEvent<HTMLInputElement>) => setTyped(event.currentTarget.value),
  };
  return (
    <PublicFrame title={isLocked ? 'Locked' : 'Second factor'}>
      <form noValidate onSubmit={submit}>
        <Stack gap="sm">
          <Text size="sm" c="dimmed">
            {isLocked
              ? `Signed in as ${state.name}. Your work is as you left it.`
              : `Enter the code that your authenticator app shows for ${state.email}.`}
          </Text>
          {!isLocked && (
            <TextInput
              label="Code"
              description="Or one of your recovery codes"
              autoComplete="one-time-code"
              {...input}
            />
          )}
          {isLocked && state.hasPassword && (
            <PasswordInput label="Password" autoComplete="current-password" {...input} />
          )}
          {(!isLocked || state.hasPassword) && (
            <Button type="submit" size="sm" loading={attempt.isPending}>
              {isLocked ? 'Unlock' : 'Verify'}
            </Button>
          )}
          {isLocked && provider && (
            <Button
              size="sm"
              variant="default"
              onClick={() => window.open(`${SSO_PAGE}?unlock`, '_blank', 'width=560,height=720')}
            >
              Unlock with {provider}
            </Button>
          )}
          <Anchor component={Link} to="/logout" size="xs" ta="center">
            Not you? Logout
          </Anchor>
        </Stack>
      </form>
    </PublicFrame>
  );
}
