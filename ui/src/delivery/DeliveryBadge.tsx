import { DELIVERY_STATUSES, type DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import type { ReactElement } from 'react';
import { StatusBadge, type Tone } from '../feedback/StatusBadge.tsx';

const TONES: Record<DeliveryStatus, Tone> = {
  QUEUED: 'neutral',
  AWAITING: 'caution',
  RECEIVED: 'caution',
  RETRYING: 'caution',
  DELIVERED: 'good',
  WITHDRAWN: 'neutral',
  FAILED: 'bad',
};

export function DeliveryBadge({ status }: { status: DeliveryStatus }): ReactElement {
  return <StatusBadge tone={TONES[status]}>{DELIVERY_STATUSES[status]}</StatusBadge>;
}
