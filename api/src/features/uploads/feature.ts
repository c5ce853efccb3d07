import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import { TOO_LARGE, UPLOAD_LIMITS, type Preview, type UploadStart } from '@chordae/domain/uploads.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import { hash, randomUUID } from 'node:crypto';
import Type, { type TNull, type TOptional, type TString, type TUnion } from 'typebox';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Feature } from '../../platform/feature.ts';
import { day } from '../../platform/http/parameters.ts';
import { route, type Call } from '../../platform/route.ts';
import { answerTask } from '../../platform/task.ts';
import { validateQuery } from '../../platform/http/validation.ts';
import { inspector } from '../arrivals/inspector.ts';
import { siteForUploads } from '../arrivals/upload.ts';
import { readPartForm } from './part-form.ts';
import { assemble, findStaged, keepPart, MAX_PARTS, partsOf, removeParts, stage, type Staged } from './staging.ts';
import { takeInUpload } from './take-in-task.ts';
import { isZip, missingTags, verdictOnUnreadable } from './verdicts.ts';

const COMPLETION_WAIT_MS = 5000;

const optionalText = (maxLength: number): TOptional<TUnion<[TString, TNull]>> =>
  Type.Optional(Type.Union([Type.String({ maxLength }), Type.Null()]));
const partNumber = Type.Integer({ minimum: 1, maximum: MAX_PARTS });
const PartFields = Type.Object({
  uploadId: Type.String(),
  fileKey: Type.Optional(Type.String()),
  partNumber,
  partSize: Type.Optional(Type.Integer({ minimum: 1 })),
});

const uploaderOf = ({ store: { actor } }: Pick<Call, 'store'>): string => ('id' in actor ? actor.id : '');

/** Access to the site is asked again at every call. */
async function ownUpload(call: Pick<Call, 'store' | 'platform'>, uploadId: string): Promise<Staged> {
  const upload = await findStaged(fileStore(call.platform), uploadId, uploaderOf(call));
  await siteForUploads(call.store, upload.siteId);
  return upload;
}

const preview = route({
  method: 'POST',
  path: '/api/upload/Preview',
  access: 'user',
  documented: {
    summary: 'Whose a file is, from its first bytes. Nothing is kept',
    bodyType: 'application/octet-stream',
  },
  async handle({ upload }): Promise<Preview> {
    const start = await upload();
    const digest = hash('sha256', start);
    if (isZip(start)) return { digest, kind: 'ZIP' };
    const header = await inspector.run('readIdentity', start);
    if ('unreadable' in header) return { digest, kind: 'UNUSABLE', ...verdictOnUnreadable(header.unreadable) };
    const message = missingTags(header);
    if (message) return { digest, kind: 'UNUSABLE', outcome: 'REFUSED', message };
    const { patient, study, file } = header;
    const uids = { studyInstanceUid: study.uid, sopInstanceUid: file.sopInstanceUid };
    return {
      digest,
      kind: 'DICOM',
      patient,
      ...uids,
      studyDay: study.time?.local.slice(0, 10) ?? null,
      modality: file.modality,
    };
  },
});

const initiate = route({
  method: 'POST',
  path: '/api/upload/InitiateUpload',
  access: 'userOrDevice',
  documented: { summary: 'Begin uploading a DICOM file or a zip, or go on with the one that has this resumeKey' },
  body: Type.Object({
    AETitle: Type.String({ maxLength: 64 }),
    AHIDatastoreID: optionalText(255),
    StudyInstanceUID: optionalText(64),
    SOPInstanceUID: optionalText(64),
    PatientBirthDate: day,
    fileName: optionalText(1000),
    fileSize: Type.Optional(Type.Integer({ minimum: 0 })),
    resumeKey: optionalText(2000),
  }),
  async handle(call): Promise<UploadStart> {
    const { store, body, platform } = call;
    const asker = store.actor.kind === 'device' ? store.elevated() : store;
    const named = await asker.find(Site, { aETitle: body.AETitle });
    if (!named) {
      const message = 'This site has not been configured for uploading studies: none of yours has that AE title.';
      throw new ApiError(404, 'NOT_FOUND', message, [{ field: 'AETitle', message }]);
    }
    const site = await siteForUploads(store, named.id);
    if ((body.fileSize ?? 0) > UPLOAD_LIMITS.fileBytes) throw new ApiError(413, 'TOO_LARGE', TOO_LARGE);
    if ((body.PatientBirthDate ?? '') > fromNow(DAY_MS))
      throw invalidField('PatientBirthDate', 'The date of birth is in the future.');
    const uploaderId = uploaderOf(call);
    const uploadId = hash('sha256', JSON.stringify([uploaderId, site.id, body.resumeKey || randomUUID()]));
    const upload = {
      uploadId,
      uploaderId,
      siteId: site.id,
      fileName: body.fileName || `${body.SOPInstanceUID || 'upload'}.dcm`,
      studyInstanceUid: body.StudyInstanceUID ?? undefined,
      sopInstanceUid: body.SOPInstanceUID ?? undefined,
      dob: body.PatientBirthDate,
    };
    const files = fileStore(platform);
    await stage(files, upload);
    return { uploadId, fileKey: upload.fileName, partETags: await partsOf(files, upload) };
  },
});

const uploadPart = route({
  method: 'POST',
  path: '/api/upload/UploadPart',
  access: 'userOrDevice',
  documented: {
    summary: 'One part of up to 5 MB, which may be sent again',
    bodyType: 'multipart/form-data',
    body: Type.Object({ ...PartFields.properties, partStream: Type.String({ format: 'binary' }) }),
  },
  async handle(call) {
    const { fields, bytes } = await readPartForm(call.ctx);
    validateQuery(PartFields, fields);
    const upload = await ownUpload(call, fields.uploadId!);
    // Some senders give the usual size for the last, shorter part too.
    if (![bytes.length, UPLOAD_LIMITS.partBytes].includes(Number(fields.partSize ?? bytes.length)))
      throw invalidField('partSize', `The part has ${bytes.length} bytes, not ${fields.partSize}.`);
    return { eTag: await keepPart(fileStore(call.platform), upload, Number(fields.partNumber), bytes) };
  },
});

const complete = route({
  method: 'POST',
  path: '/api/upload/CompleteUpload',
  access: 'userOrDevice',
  documented: { summary: 'Take in the uploaded file. Answers a task, whose result has a line for each file' },
  body: Type.Object({
    uploadId: Type.String(),
    fileKey: Type.Optional(Type.String()),
    partETags: Type.Array(Type.Object({ ETag: Type.String(), PartNumber: partNumber }), {
      minItems: 1,
      maxItems: MAX_PARTS,
    }),
  }),
  async handle(call) {
    const upload = await ownUpload(call, call.body.uploadId);
    // The first answer may have been lost on its way.
    if (upload.taskId) return answerTask(call, { id: upload.taskId }, COMPLETION_WAIT_MS);
    const key = await assemble(call.platform, upload, call.body.partETags);
    const task = await takeInUpload.start(call.store, { key, declared: upload });
    const files = fileStore(call.platform);
    await stage(files, { ...upload, taskId: task.id });
    await removeParts(files, upload, call.body.partETags);
    return answerTask(call, task, COMPLETION_WAIT_MS);
  },
});

export const uploads: Feature = { routes: [preview, initiate, uploadPart, complete], jobs: [takeInUpload] };
