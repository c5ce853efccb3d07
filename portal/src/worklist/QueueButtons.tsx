import { keysOf } from '@chordae/domain/entities/choices.ts';
import { QUEUES, type Queue } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Button, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import type { ChangeList, ListState } from './list-state.ts';

const CALM: Queue[] = ['mine', 'unreported'];

export function QueueButtons({ state, onChange }: { state: ListState; onChange: ChangeList }): ReactElement {
  const { userType } = useSignedInUser();
  const { site = [] } = state.filters;
  const { data: counts } = useQuery({
    queryKey: ['studies', 'queues', site],
    queryFn: () => api.get<Record<Queue, number>>('/api/entity/StudyEntity/study_queues', { siteFilter: site }),
    placeholderData: keepPreviousData,
    refetchInterval: 60_000,
  });
  const isOffered = (queue: Queue): boolean =>
    queue === state.queue ||
    (queue === 'mine' ? userType === 'REPORTING_DOCTOR' : queue !== 'amend' || Boolean(counts?.amend));
  return (
    <Button.Group aria-label="Queues">
      {keysOf(QUEUES)
        .filter(isOffered)
        .map((queue) => {
          const [isChosen, count] = [queue === state.queue, counts?.[queue]];
          const colour = isChosen ? undefined : count && !CALM.includes(queue) ? 'var(--bad)' : 'dimmed';
          return (
            <Button
              key={queue}
              variant={isChosen ? 'filled' : 'default'}
              fw={400}
              px={10}
              aria-pressed={isChosen}
              // The other filters go, so that the queue shows all that it counts.
              onClick={() => onChange({ queue: isChosen ? '' : queue, search: '', filters: { site } })}
            >
              {QUEUES[queue]}{' '}
              <Text component="span" inherit fw={600} ml={6} miw={8} c={colour}>
                {count?.toLocaleString('en')}
              </Text>
            </Button>
          );
        })}
    </Button.Group>
  );
}
