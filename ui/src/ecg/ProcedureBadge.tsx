import { PROCEDURE_STATUSES } from '@chordae/domain/entities/choices.ts';
import type { ReactElement } from 'react';
import { StatusBadge, type Tone } from '../feedback/StatusBadge.tsx';

type Status = keyof typeof PROCEDURE_STATUSES;

/** Of a study whose recorder is back, and whose data has not come. */
export const AWAITING_DATA = 'Awaiting Data';

const TONES: Record<Status, Tone> = {
  DEVICE_ON_PATIENT: 'neutral',
  DATA_UPLOADED: 'caution',
  DATA_PROCESSED: 'caution',
  ERROR_PROCESSING_DATA: 'bad',
  ANALYSED: 'good',
};

export function ProcedureBadge({ status }: { status: Status | null }): ReactElement {
  return (
    <StatusBadge tone={status ? TONES[status] : 'caution'}>
      {status ? PROCEDURE_STATUSES[status] : AWAITING_DATA}
    </StatusBadge>
  );
}
