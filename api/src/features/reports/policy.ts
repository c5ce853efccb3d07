import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { forbidden } from '@chordae/domain/errors.ts';
import type { ReportAction } from '@chordae/domain/reports/working.ts';
import type { Store } from '../../data/store.ts';

/** A confirmed report is its confirming doctor's to amend. Any reporting doctor of the site may add to it. */
export function reportActions(store: Store, study: Row<typeof Study>): ReportAction[] {
  if (store.actor.kind !== 'user' || !store.may(Study, 'report', study)) return [];
  const maySign = store.may(Study, 'sign', study);
  if (study.reportingDoctorId === null) return maySign ? ['edit', 'sign'] : ['edit'];
  if (!maySign) return [];
  if (study.reportingDoctorId !== store.actor.id) return ['addendum'];
  return study.amending ? ['edit', 'sign', 'addendum'] : ['amend', 'addendum'];
}

/** Runs a change to a report under its study's row lock, which every change to the measurements also takes. */
export function withStudyLocked<Result>(
  store: Store,
  studyId: string,
  anyOf: ReportAction[],
  work: (store: Store, study: Row<typeof Study>) => Promise<Result>,
): Promise<Result> {
  return store.transaction(async (transaction) => {
    const study = await transaction.get(Study, studyId, { action: 'report', lock: true });
    if (reportActions(transaction, study).some((action) => anyOf.includes(action))) return work(transaction, study);
    if (study.reportingDoctorId === null)
      throw forbidden('Only a reporting doctor may do this, to a confirmed report.');
    throw forbidden('This report is confirmed. Only the doctor who confirmed it may change it, in an amendment.');
  });
}
