import type { Concern } from '@chordae/domain/status.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  area: Concern['area'];
  concerns: Concern[];
  /** What the badge says where there is no concern, and yet nothing to call good. */
  neutral?: string;
  hint?: ReactNode;
  children?: ReactNode;
}

export function AreaCard({ area, concerns, neutral, ...card }: Props): ReactElement {
  const badge = concerns.some((concern) => concern.area === area) ? (
    <StatusBadge tone="bad">Needs attention</StatusBadge>
  ) : (
    <StatusBadge tone={neutral ? 'neutral' : 'good'}>{neutral ?? 'OK'}</StatusBadge>
  );
  return <Card {...card} action={badge} />;
}
