import { nextUnreportedStudy } from '@chordae/ui/study/reading-queue.ts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { prefetchReport } from '../session/queries.ts';

/** Today's loops load first. */
const PREFETCH_AFTER_MS = 1500;

/** The study that Confirm and next would open, kept current and loaded ahead. Undefined until it is known. */
export function useUpcoming(
  studyId: string,
  wanted: boolean,
  onUpcoming?: (studyId: string) => void,
): string | null | undefined {
  const { data: nextId } = useQuery({
    queryKey: ['studies', 'after', studyId],
    queryFn: async () => (await nextUnreportedStudy(studyId))?.id ?? null,
    enabled: wanted,
    // The list's filters may have changed since this study was last open.
    gcTime: 0,
  });
  const tell = useRef(onUpcoming);
  useEffect(() => {
    tell.current = onUpcoming;
  });
  useEffect(() => {
    if (!nextId) return undefined;
    const timer = setTimeout(() => {
      prefetchReport(nextId);
      tell.current?.(nextId);
    }, PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [nextId]);
  return nextId;
}
