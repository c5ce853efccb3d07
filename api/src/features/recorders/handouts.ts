import { DAYS_WORN } from '@chordae/domain/recorders/recorders.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Handout } from '@chordae/domain/entities/recorders.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import { DAY_MS } from '@chordae/domain/time.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { moment } from '../../platform/http/parameters.ts';
import { route, type Route } from '../../platform/route.ts';

/** A browser's clock may run a little ahead of the server's. */
const CLOCK_ALLOWANCE_MS = 5 * 60_000;

function pastOrNow(field: string, given: string | undefined): string {
  const time = given ? Date.parse(given) : Date.now();
  if (!(time <= Date.now() + CLOCK_ALLOWANCE_MS)) throw invalidField(field, 'This time is still to come.');
  return new Date(Math.min(time, Date.now())).toISOString();
}

export function wornStudy<Worn extends Pick<Row<typeof Study>, 'studyType'>>(study: Worn): Worn {
  if (DAYS_WORN[study.studyType]) return study;
  throw invalidField('studyId', `${STUDY_TYPES[study.studyType]} studies use no recorder.`);
}

export function handOut(
  caller: Store,
  assetId: string,
  request: { studyId: string; handedOutAt?: string; dueAt?: string },
): Promise<Row<typeof Handout>> {
  return caller.transaction(async (store) => {
    const asset = await store.get(Asset, assetId, { lock: true });
    const study = wornStudy(await store.get(Study, request.studyId, { action: 'update', lock: true }));
    if (study.siteId !== asset.siteId)
      throw invalidField('studyId', 'This study is at another site than the recorder.');
    if (study.reportingDoctorId) throw invalidField('studyId', 'This study’s report is confirmed. Make a new study.');
    const handedOutAt = pastOrNow('handedOutAt', request.handedOutAt);
    if (await store.count(Handout, { assetId, returnedAt: null }))
      throw conflict('RECORDER_OUT', 'This recorder is with a patient. Take it back first.');
    if (await store.count(Handout, { studyId: study.id, returnedAt: null }))
      throw invalidField('studyId', 'This study already has a recorder out.');
    if (await store.count(Handout, { assetId, returnedAt: { $gt: handedOutAt } }))
      throw invalidField('handedOutAt', 'The recorder was still with its last patient at this time.');

    const elevated = store.elevated();
    // What is still open now belongs to a study that was deleted, where nobody could close it.
    for (const id of await elevated.ids(Handout, { where: { assetId, returnedAt: null } }))
      await elevated.update(Handout, id, { returnedAt: handedOutAt });
    await elevated.update(Study, study.id, { procedureStatus: 'DEVICE_ON_PATIENT' });
    const dueAt =
      request.dueAt ?? new Date(Date.parse(handedOutAt) + DAYS_WORN[study.studyType]! * DAY_MS).toISOString();
    return elevated.create(Handout, { assetId, studyId: study.id, handedOutAt, dueAt });
  });
}

async function offPatient(elevated: Store, studyId: string): Promise<void> {
  const { procedureStatus } = await elevated.get(Study, studyId, { lock: true });
  if (procedureStatus === 'DEVICE_ON_PATIENT') await elevated.update(Study, studyId, { procedureStatus: null });
}

export function takeBack(caller: Store, id: string, when?: string): Promise<Row<typeof Handout>> {
  return caller.transaction(async (store) => {
    const handout = await store.get(Handout, id, { action: 'update', lock: true });
    if (handout.returnedAt) throw conflict('RECORDER_BACK', 'This recorder has already been taken back.');
    const returnedAt = pastOrNow('returnedAt', when);
    if (returnedAt < handout.handedOutAt)
      throw invalidField('returnedAt', 'This is before the recorder was handed out.');
    await offPatient(store.elevated(), handout.studyId);
    return store.elevated().update(Handout, id, { returnedAt });
  });
}

export const handoutHooks: WriteHook[] = [
  beforeWrite(Handout, ({ changes, before }) => {
    const { dueAt = '', handedOutAt = '' } = { ...before, ...changes };
    if (dueAt <= handedOutAt) throw invalidField('dueAt', 'It must be due back after it is handed out.');
  }),
  // Deleting one is for a hand-out that was entered by mistake.
  beforeRemove(Handout, async ({ before: { studyId, returnedAt }, store }) => {
    if ((await store.get(Study, studyId)).deletedAt) return;
    if (await store.count(StudyFile, { studyId, fileType: 'RAW_EDF' }))
      throw conflict('HAS_RECORDING', 'Its recording has been uploaded, so this hand-out stays on record.');
    if (!returnedAt) await offPatient(store, studyId);
  }),
];

export const handoutRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/entity/AssetEntity/:id/handOut',
    access: 'user',
    documented: { summary: 'Hand a recorder to the patient of a study' },
    body: Type.Object({ studyId: Type.String(), handedOutAt: moment, dueAt: moment }),
    handle: async ({ store, params, body }) => store.present(Handout, await handOut(store, params.id, body)),
  }),
  route({
    method: 'POST',
    path: '/api/entity/HandoutEntity/:id/takeBack',
    access: 'user',
    documented: { summary: 'Take a recorder back from its patient' },
    body: Type.Object({ returnedAt: moment }),
    handle: async ({ store, params, body }) =>
      store.present(Handout, await takeBack(store, params.id, body.returnedAt)),
  }),
];
