import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Session } from '@chordae/domain/entities/sessions.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { conflict, invalid, invalidField, type FieldError } from '@chordae/domain/errors.ts';
import { ANOTHER_OPEN, COUNT_FIELDS, NO_SUPERVISOR, NO_TESTS, NO_WORKLIST } from '@chordae/domain/sessions.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { supervisorsOf } from './supervisors.ts';

type Draft = Partial<Row<typeof Session>> & { userId: string };

async function problemsOf(
  store: Store,
  after: Draft,
  changes: Partial<Draft>,
  wasOpen: boolean,
): Promise<FieldError[]> {
  const problems: FieldError[] = [];
  const add = (field: string, message: string): number => problems.push({ field, message });
  if (after.supervisorId && (changes.supervisorId || changes.siteId !== undefined)) {
    const known = (await supervisorsOf(store, after)).some(({ id }) => id === after.supervisorId);
    if (!known) add('supervisorId', 'The supervisor must be a reporting doctor at the site');
  }
  if (after.sessionType !== 'SCANNING') {
    if (!after.startTime) add('startTime', 'Start time is required');
    if (!after.endTime) add('endTime', 'End time is required');
  } else if (after.allComplete) {
    if (!COUNT_FIELDS.some((name) => after[name])) add('countEchos', NO_TESTS);
    if (!after.supervisorId && after.siteId && (await store.get(User, after.userId)).trainee)
      add('supervisorId', NO_SUPERVISOR);
    if (wasOpen && !after.imageWorklist?.length) add('imageWorklist', NO_WORKLIST);
  }
  return problems;
}

/** A session is created, started and ended, in that order, and a user has one open at a time. */
export const sessionRules: WriteHook = beforeWrite(Session, async ({ changes, before, store }) => {
  const now = new Date().toISOString();
  const wasOpen = before?.open ?? false;
  if (before?.allComplete && (changes.open || changes.allComplete === false)) {
    throw invalidField('open', 'A completed session cannot be started again');
  }
  if (changes.allComplete || (wasOpen && changes.open === false)) {
    Object.assign(changes, { open: false, allComplete: true, sessionEnded: changes.sessionEnded ?? now });
  }
  const after = { ...before, ...changes } as Draft;
  if (changes.open) {
    // The lock makes two starts at once take turns.
    await store.get(User, after.userId, { lock: true });
    if (await store.count(Session, { userId: after.userId, open: true })) throw conflict('SESSION_OPEN', ANOTHER_OPEN);
    changes.sessionStarted ??= now;
  }
  const problems = await problemsOf(store, after, changes, wasOpen);
  if (problems.length > 0) throw invalid(problems);
});
