import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import type { Store } from '../../data/store.ts';

export const LOCKED = 'The report is confirmed. Amend it to change the measurements.';

export function isLocked({ reportStatus, amending }: Row<typeof Study>): boolean {
  return isConfirmed(reportStatus) && !amending;
}

/** Runs a person's change under the study's row lock, which signing also takes, so that neither overtakes the other. */
export function editing<Result>(
  store: Store,
  studyId: string,
  work: (elevated: Store, study: Row<typeof Study>) => Promise<Result>,
): Promise<Result> {
  return store.transaction(async (transaction) => {
    const study = await transaction.get(Study, studyId, { action: 'measure', lock: true });
    if (isLocked(study)) throw conflict('MEASUREMENTS_LOCKED', LOCKED);
    return work(transaction.elevated(), study);
  });
}
