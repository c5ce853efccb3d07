import { NO_NAME } from '@chordae/domain/arrivals/holds.ts';
import type { Reconciled } from '@chordae/domain/reconciliation.ts';
import { Arrival } from '@chordae/domain/entities/files.ts';
import { Patient, Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import Type, { type Static } from 'typebox';
import type { Store } from '../../data/store.ts';
import { day } from '../../platform/http/parameters.ts';
import { siteForUploads } from '../arrivals/upload.ts';
import { moveStudy } from '../patients/identity.ts';
import { filesOfCase, type HeldRow } from './cases.ts';
import { fileHeld } from './file-held.ts';

export const Resolution = Type.Object({
  /** ATTACH to a patient, make a NEW_PATIENT, or ACCEPT at a site what came by the wrong door. */
  action: Type.Enum(['ATTACH', 'NEW_PATIENT', 'ACCEPT']),
  siteId: Type.Optional(Type.String()),
  /** The `id` of the patient to attach to. */
  patientKey: Type.Optional(Type.String()),
  /** The cart was right: our record takes its name and birth date. */
  correctPatient: Type.Optional(Type.Boolean()),
  newPatient: Type.Optional(
    Type.Object({
      patientId: Type.String({ format: 'line' }),
      firstName: Type.Optional(Type.String()),
      lastName: Type.Optional(Type.String()),
      dob: day,
    }),
  ),
  /** The study with the same UID, now under another patient, goes to this one too. */
  moveStudy: Type.Optional(Type.Boolean()),
});
type Resolution = Static<typeof Resolution>;

async function createPatient(store: Store, held: HeldRow, siteId: string, { newPatient }: Resolution): Promise<string> {
  const patientId = newPatient?.patientId.trim();
  if (!patientId) throw invalidField('newPatient.patientId', 'Patient ID is required');
  if (await store.elevated().count(Patient, { siteId, patientId }))
    throw invalidField('newPatient.patientId', 'Patient already exists');
  const sent = held.sentName ?? NO_NAME;
  const { firstName = sent.firstName, lastName = sent.lastName, dob = held.dob } = newPatient!;
  if (!lastName?.trim()) throw invalidField('newPatient.lastName', 'Last name is required.');
  const isAsSent = (firstName || null) === sent.firstName && lastName === sent.lastName;
  const name = isAsSent ? sent : { firstName, lastName, name: [firstName, lastName].filter(Boolean).join(' ') };
  return (await store.elevated().create(Patient, { siteId, patientId, ...name, dob, gender: held.gender })).id;
}

async function choosePatient(
  store: Store,
  held: HeldRow,
  resolution: Resolution,
): Promise<{ siteId: string; patientKey?: string }> {
  if (resolution.action === 'ATTACH') {
    if (!resolution.patientKey) throw invalidField('patientKey', 'Choose a patient.');
    const { id, siteId, dob } = await store.get(Patient, resolution.patientKey, { action: 'update' });
    if (held.siteId && held.siteId !== siteId)
      throw invalidField('patientKey', 'Choose a patient of the site that the images were sent to.');
    if (resolution.correctPatient) await store.update(Patient, id, { ...held.sentName, dob: held.dob ?? dob });
    return { siteId, patientKey: id };
  }
  const siteId = held.siteId ?? resolution.siteId;
  if (!siteId) throw invalidField('siteId', 'Site is required');
  await siteForUploads(store, siteId);
  return resolution.action === 'ACCEPT'
    ? { siteId }
    : { siteId, patientKey: await createPatient(store, held, siteId, resolution) };
}

/** The decision is one transaction. The files then follow as a task. */
export function resolveCase(caller: Store, id: string, resolution: Resolution): Promise<TaskOf<Reconciled>> {
  return caller.transaction(async (store) => {
    const held = await store.get(Arrival, id, { action: 'resolve', lock: true });
    if (!held.sopInstanceUid)
      throw conflict('UNREADABLE', 'A file that cannot be read cannot be filed. Send it again.');
    const { siteId, patientKey } = await choosePatient(store, held, resolution);
    const known = resolution.moveStudy && (await store.find(StudyUid, { siteId, uid: held.studyInstanceUid ?? '' }));
    if (known && patientKey && (await store.get(Study, known.studyId)).patientId !== patientKey)
      await moveStudy(store.elevated(), known.studyId, patientKey);

    const heldIds = await filesOfCase(store, held);
    const sentAs = [held.patientName, held.sentPatientId, held.dob].map((part) => part ?? 'none').join(', ');
    const about = patientKey
      ? { entity: Patient, row: await store.get(Patient, patientKey) }
      : { entity: Arrival, row: held };
    const eventDetail = `Reconciled ${heldIds.length} files, held as ${held.reason} and sent as ${sentAs}`;
    await store.audit({ eventType: 'UPDATE', eventDetail, about });
    return fileHeld.start(store, { heldIds, siteId, patientKey });
  });
}
