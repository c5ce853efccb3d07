import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';

type PatientRow = Row<typeof Patient>;

/** The signed report still names the earlier patient, and only its doctor can change that. */
async function handOver(store: Store, study: Row<typeof Study>, from: PatientRow, to: PatientRow): Promise<void> {
  const eventDetail = `Study moved from patient ${from.patientId} to patient ${to.patientId}`;
  // Once on each side, so that both patients' trails show it.
  await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Study, row: study } });
  const row = await store.update(Study, study.id, {
    patientId: to.id,
    ...(study.reportingDoctorId && {
      amendmentNeeded: `The report was signed for patient ${from.patientId}, and the study now belongs to ${to.patientId}.`,
    }),
  });
  await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Study, row } });
}

/** A receiver may file by the accession number, which was issued for the earlier patient's request. */
async function replaceAccessionNumber(store: Store, study: Row<typeof Study>, to: PatientRow): Promise<void> {
  const order = await store.find(Order, { studyId: study.id, patientId: to.id });
  await store.update(Study, study.id, { accessionNumber: order?.accessionNumber ?? null });
  if (!study.accessionNumber) return;
  const eventDetail = `Accession number ${study.accessionNumber} taken off the study as it was moved`;
  await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Study, row: study } });
}

/** Gives a study to another patient of its site. The store is elevated. */
export function moveStudy(
  elevated: Store,
  studyId: string,
  patientId: string,
  { keepAccessionNumber = false } = {},
): Promise<void> {
  return elevated.transaction(async (store) => {
    const study = await store.get(Study, studyId, { lock: true });
    const to = await store.get(Patient, patientId, { lock: true });
    if (to.deletedAt) throw notFound(Patient.label);
    if (to.id === study.patientId) throw invalidField('patientId', 'The study is already this patient’s.');
    await handOver(store, study, await store.get(Patient, study.patientId), to);
    if (!keepAccessionNumber) await replaceAccessionNumber(store, study, to);
    // They were given out on the strength of the wrong name.
    for (const id of await store.ids(ShareLink, { where: { studyId, revoked: false } })) {
      await store.update(ShareLink, id, { revoked: true });
    }
  });
}

/** The survivor keeps their own details, and takes from the duplicate only what was unknown. */
export async function mergePatients(store: Store, duplicate: PatientRow, survivor: PatientRow): Promise<PatientRow> {
  if (duplicate.id === survivor.id) throw invalidField('survivorId', 'Choose two different patients.');
  if (duplicate.siteId !== survivor.siteId)
    throw invalidField('survivorId', 'Only patients of one site can be merged.');
  for (const study of await store.list(Study, { where: { patientId: duplicate.id }, lock: true })) {
    await handOver(store, study, duplicate, survivor);
  }
  for (const id of await store.ids(Patient, { where: { deletedAt: { $ne: null }, mergedIntoId: duplicate.id } })) {
    await store.update(Patient, id, { mergedIntoId: survivor.id });
  }
  await store.update(Patient, duplicate.id, { deletedAt: new Date().toISOString(), mergedIntoId: survivor.id });
  const eventDetail = `Patient ${duplicate.patientId} merged into patient ${survivor.patientId}`;
  for (const row of [duplicate, survivor]) {
    await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Patient, row } });
  }
  return store.update(Patient, survivor.id, {
    dob: survivor.dob ?? duplicate.dob,
    gender: survivor.gender === 'NA' ? duplicate.gender : survivor.gender,
  });
}

const toChange = { action: 'update', lock: true } as const;

export const identityRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/entity/StudyEntity/MoveStudy',
    access: 'user',
    documented: { summary: 'Move a study to the right patient' },
    body: Type.Object({
      studyId: Type.String(),
      patientId: Type.String(),
      keepAccessionNumber: Type.Optional(Type.Boolean()),
    }),
    handle: ({ store: caller, body }) =>
      caller.transaction(async (store) => {
        await store.get(Study, body.studyId, toChange);
        await store.get(Patient, body.patientId, toChange);
        await moveStudy(store.elevated(), body.studyId, body.patientId, body);
        return store.present(Study, await store.get(Study, body.studyId));
      }),
  }),
  route({
    method: 'POST',
    path: '/api/entity/PatientEntity/MergePatients',
    access: 'user',
    documented: { summary: 'Merge a duplicate patient into the record that stays' },
    body: Type.Object({ duplicateId: Type.String(), survivorId: Type.String() }),
    handle: ({ store: caller, body }) =>
      caller.transaction(async (store) => {
        const duplicate = await store.get(Patient, body.duplicateId, toChange);
        const survivor = await store.get(Patient, body.survivorId, toChange);
        return store.present(Patient, await mergePatients(store.elevated(), duplicate, survivor));
      }),
  }),
];
