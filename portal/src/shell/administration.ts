import { formatDateTime } from '@chordae/domain/dates.ts';
import { api, type Parameters } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

export const ADMINISTRATION = 'administration';

/** The hub says nothing of accounts, so these are read again whenever a page opens. */
export function useAnswer<Answer>(
  path: string,
  parameters?: Parameters,
  refetchInterval?: number,
): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [ADMINISTRATION, path, parameters],
    queryFn: () => api.get<Answer>(path, parameters),
    staleTime: 0,
    refetchInterval,
  });
}

export function refreshAnswers(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [ADMINISTRATION] });
}

/** Says how a change went, and reads the page's data again. Answers whether it was made. */
export async function reported(change: Promise<unknown>, success: string | null, failure: string): Promise<boolean> {
  try {
    await change;
    if (success) toastSuccess(success);
    return true;
  } catch (error) {
    toastError(failure, error);
    return false;
  } finally {
    await refreshAnswers();
  }
}

export const OWN_TIME_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

export const formatMoment = (instant: string, timeZone = OWN_TIME_ZONE): string => formatDateTime(instant, timeZone);

export function optionsOf(choices: Record<string, string>): { value: string; label: string }[] {
  return Object.entries(choices).map(([value, label]) => ({ value, label }));
}

export function siteOptions(sites: { id: string; siteName: string }[]): { value: string; label: string }[] {
  return sites.map(({ id, siteName }) => ({ value: id, label: siteName }));
}
