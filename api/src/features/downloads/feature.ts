import { localDate } from '@chordae/domain/dates.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { Task } from '@chordae/domain/entities/tasks.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { answerTask } from '../../platform/task.ts';
import { checkMasks, describeMasks, Masks } from '../images/mask-input.ts';
import { factsOf } from '../images/prepared.ts';
import { deidentifier, deidentifyStudy, exportKey, type Deidentified } from './deidentify-task.ts';
import { discZip, type DiscFile } from './disc-zip.ts';
import { dicomFilesOf, outgoingFiles } from './outgoing-files.ts';

const studyZip = route({
  method: 'GET',
  path: '/api/files/alldicom/:studyId',
  access: 'user',
  documented: { summary: 'A study’s DICOM files and a DICOMDIR', answerType: 'application/zip' },
  async handle({ store, params: { studyId }, ctx, platform }) {
    const study = await store.get(Study, studyId, { action: 'download' });
    const files = await dicomFilesOf(store, studyId);
    const outgoing = await outgoingFiles(platform, files);
    // Opened beforehand, so that an image store that is down is still a proper refusal.
    const first = await outgoing[0]!.open();
    async function* contents(): AsyncGenerator<DiscFile> {
      for (const [index, file] of outgoing.entries()) yield { ...file, ...(index === 0 ? first : await file.open()) };
    }
    const eventDetail = `Study as a zip of ${files.length} files`;
    await store.audit({ eventType: 'EXPORT', eventDetail, about: { entity: Study, row: study } });
    const [{ patientId }, { timeZone }] = [
      await store.get(Patient, study.patientId),
      await store.get(Site, study.siteId),
    ];
    ctx.attachment(`${patientId.replaceAll(/[^\w.-]/g, '_')}_${localDate(study.studyDate, timeZone)}.zip`);
    ctx.body = discZip(contents());
  },
});

const startDeidentifying = route({
  method: 'POST',
  path: '/api/files/alldicom/:studyId/deidentify',
  access: 'user',
  documented: { summary: 'Start making a zip of the listed images without their identity' },
  body: Type.Object({
    images: Type.Array(Type.Object({ studyFileId: Type.String(), masks: Masks }), { minItems: 1, maxItems: 20_000 }),
    approved: Type.Boolean(),
  }),
  async handle(call) {
    const { store, params, body } = call;
    const study = await store.get(Study, params.studyId, { action: 'download' });
    const files = new Map(
      (await store.list(StudyFile, { where: { studyId: study.id } })).map((file) => [file.id, file]),
    );
    for (const { studyFileId, masks } of body.images) {
      const file = files.get(studyFileId);
      if (!file) throw invalidField('images', 'Every image must be one of this study’s.');
      checkMasks(masks, factsOf(file));
    }
    if (!body.approved) throw invalidField('approved', 'Check the masked images and approve them first.');
    const approved = [...new Set(body.images.map(({ masks }) => describeMasks(masks)))].join(' | ').slice(0, 5000);
    const eventDetail = `De-identified zip of ${body.images.length} images. Approved masks: ${approved}`;
    await store.audit({ eventType: 'EXPORT', eventDetail, about: { entity: Study, row: study } });
    const masks = Object.fromEntries(body.images.map((image) => [image.studyFileId, image.masks]));
    return answerTask(call, await deidentifyStudy.start(store, { studyId: study.id, masks }));
  },
});

const deidentifiedZip = route({
  method: 'GET',
  path: '/api/files/deidentified/:taskId',
  access: 'user',
  documented: { summary: 'The zip that the caller’s own task made', answerType: 'application/zip' },
  async handle({ store, params, ctx, platform }) {
    const task = await store.find(Task, { id: params.taskId, kind: deidentifyStudy.kind, status: 'DONE' });
    if (!task) throw notFound('The export');
    await store.get(Study, (task.result as Deidentified).studyId, { action: 'download' });
    const zip = await fileStore(platform).open(exportKey(task.id));
    if (!zip) throw notFound('The export');
    ctx.attachment('de-identified-study.zip');
    ctx.body = zip.body;
    ctx.length = zip.length;
  },
});

export const outgoing: Feature = {
  routes: [studyZip, startDeidentifying, deidentifiedZip],
  jobs: [deidentifyStudy],
  start: () => () => deidentifier.stop(),
};
