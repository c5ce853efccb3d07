import { localPath } from '@chordae/domain/access/local-path.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';

async function signOut(): Promise<void> {
  await api.post('/api/authorization/logout').catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
  });
  sessionStorage.clear();
  announceSignInChange();
  // A new page, so that nothing of any patient stays in memory.
  location.replace(localPath(new URLSearchParams(location.search).get('redirect')));
}

export default function LogoutPage(): ReactElement {
  const { mutate, error } = useMutation({ mutationFn: signOut });
  useEffect(() => mutate(), [mutate]);
  return error ? (
    <ErrorState title="You are still signed in" error={error} onRetry={mutate} />
  ) : (
    <LoadingState label="Signing out…" />
  );
}
