import type { DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { PACS_CONTENTS, PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { HistoryEntry, HistoryList, ResendButton } from '@chordae/ui/delivery/History.tsx';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';

export type TransferRecord = Presented<typeof PacsTransfer>;

export const TRANSFERS = `/api/entity/${PacsTransfer.name}`;

const EVENTS: Partial<Record<DeliveryStatus, string>> = { RETRYING: 'Not stored, and will be tried again.' };

function Transfer({ transfer, timeZone }: { transfer: TransferRecord; timeZone: string }): ReactElement {
  const { id, content, status, current, created, history, actions, requestedBy, done, total } = transfer;
  const detail = requestedBy ? `Queued by ${requestedBy}.` : 'Queued on confirming.';
  return (
    <HistoryEntry
      title={PACS_CONTENTS[content]}
      status={status}
      isCurrent={current}
      events={[{ at: created, status: 'QUEUED', detail, times: 1 }, ...history]}
      wording={EVENTS}
      timeZone={timeZone}
      buttons={
        current &&
        actions.includes('resend') &&
        status !== 'QUEUED' && <ResendButton path={`${TRANSFERS}/${id}/resend`} failure="Not sent to the PACS" />
      }
    >
      {content === 'IMAGES' && status === 'QUEUED' && <TaskProgress label="Sending…" done={done} total={total} />}
    </HistoryEntry>
  );
}

/** All that has gone to the PACS of one study, newest first. */
export function PacsHistory({ studyId, timeZone }: { studyId: string; timeZone: string }): ReactElement {
  const query = useQuery({
    queryKey: ['study', studyId, PacsTransfer.name],
    queryFn: async () => (await api.get<Page<TransferRecord>>(TRANSFERS, { studyId, pageSize: 100 })).data,
  });
  return (
    <HistoryList query={query}>
      {(transfer) => <Transfer key={transfer.id} transfer={transfer} timeZone={timeZone} />}
    </HistoryList>
  );
}
