import { api, explain } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { Outcome } from './Outcome.tsx';
import { SSO_PAGE } from './sign-in.ts';

/** Leaves for the provider, or finishes on the way back. A window opened only to unlock another then closes. */
async function proceed(): Promise<void> {
  const given = new URLSearchParams(location.search);
  if (!given.has('state')) {
    const redirect = given.has('unlock') ? SSO_PAGE : (given.get('redirect') ?? '/');
    return location.replace((await api.post<{ url: string }>('/api/authorization/sso/start', { redirect })).url);
  }
  const { redirect } = await api.post<{ redirect: string }>('/api/authorization/sso/finish', {
    query: location.search,
  });
  announceSignInChange();
  if (redirect === SSO_PAGE) window.close();
  location.replace(redirect === SSO_PAGE ? '/' : redirect);
}

export default function SingleSignOnPage(): ReactElement {
  const { mutate, error } = useMutation({ mutationFn: proceed });
  useEffect(() => mutate(), [mutate]);
  return error ? <Outcome title="Login failed">{explain(error)}</Outcome> : <LoadingState label="Signing in…" />;
}
