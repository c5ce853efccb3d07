import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { DAY_MS, fromNow, nowIso } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';

/** One fictional person registered twice, to merge, with an overdue study, and one booked in error, to restore. */
export async function addListCases(store: Store, siteId: string): Promise<void> {
  const person = { siteId, dob: '1974-03-09', gender: 'FEMALE' } as const;
  const named = (firstName: string, lastName: string): Record<'firstName' | 'lastName' | 'name', string> => ({
    firstName,
    lastName,
    name: `${firstName} ${lastName}`,
  });
  await store.create(Patient, { ...person, patientId: 'DEMO6002', ...named('Zoe', 'Mueller-Example') });
  const { id: patientId } = await store.create(Patient, {
    ...person,
    patientId: 'DEMO6001',
    ...named('Zoë', 'Müller-Example'),
  });
  const fitted = fromNow(-5 * DAY_MS);
  const overdue = await store.create(Study, {
    patientId,
    studyType: 'EVENT_MONITOR',
    studyDate: fitted,
    reportStatus: 'NOT_REPORTED_HOLTER',
    clinicalDetails: 'Palpitations. The recorder has not come back.',
  });
  await store.backdate(Study, overdue.id, fitted);
  const now = nowIso();
  await store.create(Study, {
    patientId,
    studyType: 'EVENT_MONITOR',
    studyDate: now,
    clinicalDetails: 'Booked in error.',
    deletedAt: now,
  });
}
