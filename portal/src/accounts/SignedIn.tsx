import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { createContext, Suspense, useContext, type ReactElement } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { ViewerHost } from '../viewer/ViewerHost.tsx';
import { Lock } from './lock/Lock.tsx';

const UserContext = createContext<CurrentUser | null>(null);

/** Guards the pages inside it. A visitor signs in first, and then comes back. */
export function SignedIn(): ReactElement {
  return (
    <>
      <Guarded />
      <Lock isSignedIn={Boolean(useCurrentUser().data)} />
    </>
  );
}

function Guarded(): ReactElement {
  const { data: user, error, refetch } = useCurrentUser();
  const { pathname, search } = useLocation();
  if (user === undefined) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  if (!user)
    return <Navigate to={withQuery('/login', { redirect: pathname === '/' ? null : pathname + search })} replace />;
  return (
    <UserContext.Provider key={user.id} value={user}>
      <Suspense fallback={<LoadingState />}>
        <Outlet />
      </Suspense>
      <ViewerHost />
    </UserContext.Provider>
  );
}

/** For the pages inside the guard. */
export function useSignedInUser(): CurrentUser {
  return useContext(UserContext) as CurrentUser;
}
