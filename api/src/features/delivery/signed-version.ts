import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import type { Store } from '../../data/store.ts';

export type SignedVersion = Row<typeof Report> & { signedDocument: ReportDocument };

export async function findSignedVersion(store: Store, studyId: string): Promise<SignedVersion | undefined> {
  const report = await store.find(Report, { studyId, reportStatus: 'CONFIRMED' }, { orderBy: { version: 'desc' } });
  return report?.signedDocument ? { ...report, signedDocument: report.signedDocument } : undefined;
}

export async function signedVersionOf(store: Store, studyId: string): Promise<SignedVersion> {
  const report = await findSignedVersion(store, studyId);
  if (!report) throw conflict('NOT_CONFIRMED', 'Only a confirmed report can be sent.');
  return report;
}

export const amendFirst = ({ amendmentNeeded }: Row<typeof Study>): string | null =>
  amendmentNeeded && `${amendmentNeeded} Amend the report first.`;

export function reasonToStop({ deletedAt, amendmentNeeded }: Partial<Row<typeof Study>>): string | undefined {
  if (deletedAt) return 'Stopped, since the study was deleted.';
  return amendmentNeeded ? `Stopped until the report is amended. ${amendmentNeeded}` : undefined;
}

/** Locks the study, for a caller who may send its report. */
export async function versionToSend(store: Store, studyId: string): Promise<SignedVersion> {
  const study = await store.get(Study, studyId, { action: 'send', lock: true });
  const report = await signedVersionOf(store, studyId);
  const obstacle = amendFirst(study);
  if (obstacle) throw conflict('AMENDMENT_NEEDED', obstacle);
  return report;
}
