import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { HolterReport } from '@chordae/domain/entities/holter.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { forbidden, invalidField } from '@chordae/domain/errors.ts';
import { isConfirmed, isHolterLike } from '@chordae/domain/holter/status.ts';
import type { Store } from '../../data/store.ts';

type Step = Row<typeof HolterReport>;

/** Adds to a Holter-like study's correspondence, with the status and the report as they now stand. */
export async function recordStep(
  caller: Store,
  studyId: string,
  event: Step['event'],
  { correspondence, fileName }: { correspondence?: string | null; fileName?: string | null } = {},
): Promise<void> {
  const store = caller.elevated();
  const study = await store.get(Study, studyId);
  if (!isHolterLike(study.studyType)) return;
  const { actor } = store;
  const signedOnly = study.reportingDoctorId !== null && !study.amending;
  const where = { studyId, ...(signedOnly && { reportStatus: 'CONFIRMED' as const }) };
  const report = await store.find(Report, where, { orderBy: { version: 'desc' } });
  await store.create(HolterReport, {
    studyId,
    event,
    fileName,
    correspondence: correspondence?.trim() || null,
    reportStatus: study.reportStatus as Step['reportStatus'],
    authorName: 'name' in actor ? actor.name : null,
    authorType: actor.kind === 'user' ? actor.userType : null,
    reportDataGenerated: report?.reportDataGenerated,
    reportData: report?.reportData,
    analysed: event === 'TEST_DATA' || study.testDataExist || isConfirmed(study.reportStatus),
    reportingDoctor: study.reportingDoctorId,
  });
}

/** Sends the report back for changes. The caller holds the study's lock and may edit its report. */
export async function requestChanges(store: Store, study: Row<typeof Study>, correspondence?: string): Promise<void> {
  if (!isHolterLike(study.studyType))
    throw invalidField('reportStatus', 'Changes are requested of Holter studies only.');
  if (!store.may(Study, 'sign', study)) throw forbidden('Only a reporting doctor may request changes.');
  await store.elevated().update(Study, study.id, { reportStatus: 'CARDIOLOGIST_CHANGES_PENDING' });
  await recordStep(store, study.id, 'CHANGES_REQUESTED', { correspondence });
}
