import { ApiError } from '@chordae/domain/errors.ts';
import type { LinkState } from '@chordae/domain/shares.ts';
import { api, withQuery } from '@chordae/ui/client/api.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useQuery } from '@tanstack/react-query';
import { lazy, useState, type ReactElement } from 'react';
import { Navigate, useParams } from 'react-router';
import { SHARES } from './links.ts';
import { Terms } from './Terms.tsx';

// Fetched while the visitor reads the terms.
const loading = import('./SharedStudy.tsx');
const SharedStudy = lazy(() => loading);
const RECHECK_MS = 30_000;

/** `/studypage/{id}/{shareKey}`. A link that ends while the page is open closes the page too. */
export default function SharedPage(): ReactElement {
  const { id: studyId = '', shareKey = '' } = useParams();
  const [isOpen, setOpen] = useState(false);
  const {
    data: link,
    error,
    refetch,
  } = useQuery({
    queryKey: ['share', shareKey],
    queryFn: () => api.get<LinkState>(`${SHARES}/${encodeURIComponent(shareKey)}`),
    refetchInterval: RECHECK_MS,
    refetchOnWindowFocus: 'always',
  });
  const isRefused = error instanceof ApiError && [401, 404].includes(error.status);
  if (isRefused || (link && link.studyId !== studyId)) {
    return <Navigate to={withQuery('/logout', { redirect: '/share-ended' })} replace />;
  }
  if (!link) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  return isOpen ? <SharedStudy link={link} /> : <Terms link={link} shareKey={shareKey} onOpen={() => setOpen(true)} />;
}
