import { api } from '@chordae/ui/client/api.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router';
import { PublicPage } from '../shell/PublicPage.tsx';
import { IncompleteLink, Outcome } from './Outcome.tsx';

/** It waits for a click, since mail filters open links by themselves. */
export default function ConfirmEmailPage(): ReactElement {
  const [link] = useSearchParams();
  const email = link.get('username') ?? '';
  const confirm = useMutation({
    mutationFn: () => api.post('/api/register/confirm-email', { token: link.get('token') ?? '', email }),
    onError: (error) => toastError('Email Confirmation was not successful', error),
  });
  if (!email || !link.get('token')) return <IncompleteLink />;
  if (confirm.isSuccess) {
    return (
      <Outcome title="Registration successful" link="Login">
        You can sign in as soon as an administrator has approved your account.
      </Outcome>
    );
  }
  return (
    <PublicPage title="Confirm your email address" width={420}>
      <Text size="sm" c="dimmed" mb="md" style={{ overflowWrap: 'anywhere' }}>
        Confirm that you requested an account for {email}.
      </Text>
      <Button size="sm" autoFocus loading={confirm.isPending} onClick={() => confirm.mutate()}>
        Confirm Registration
      </Button>
      {confirm.error && (
        <Text size="xs" mt="md">
          If the link is out of date,{' '}
          <Anchor component={Link} to="/reset-password-request" inherit>
            reset your password
          </Anchor>
          . That confirms your address too.
        </Text>
      )}
    </PublicPage>
  );
}
