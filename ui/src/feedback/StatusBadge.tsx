import { REPORT_STATUSES, type ReportStatus } from '@chordae/domain/entities/choices.ts';
import type { ReactElement, ReactNode } from 'react';
import classes from './StatusBadge.module.css';

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

export function StatusBadge({
  tone,
  title,
  children,
}: {
  tone: Tone;
  title?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <span className={classes.badge} data-tone={tone} title={title}>
      {children}
    </span>
  );
}

const REPORT_TONES: Record<ReportStatus, Tone> = {
  NOT_REPORTED: 'bad',
  NOT_REPORTED_HOLTER: 'bad',
  PROVISIONAL: 'caution',
  AWAITING_CARDIOLOGIST_CONFIRMATION: 'caution',
  CARDIOLOGIST_CHANGES_PENDING: 'caution',
  CONFIRMED: 'good',
  CONFIRMED_HOLTER: 'good',
  CONFIRMED_AND_COPIED: 'good',
};

/** A badge must fit a list's column, beside a study type that says the rest. */
const SHORT_LABELS: Partial<Record<ReportStatus, string>> = {
  NOT_REPORTED_HOLTER: 'Not Reported',
  AWAITING_CARDIOLOGIST_CONFIRMATION: 'Awaiting Confirmation',
  CARDIOLOGIST_CHANGES_PENDING: 'Changes Pending',
  CONFIRMED_HOLTER: 'Confirmed',
};

export function ReportStatusBadge({ status }: { status: ReportStatus }): ReactElement {
  return (
    <StatusBadge tone={REPORT_TONES[status]} title={REPORT_STATUSES[status]}>
      {SHORT_LABELS[status] ?? REPORT_STATUSES[status]}
    </StatusBadge>
  );
}
