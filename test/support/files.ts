import { UPLOAD_LIMITS } from '@chordae/domain/uploads.ts';
import type { Tags } from '@chordae/phantom/dicom/part10.ts';
import { unzipSync } from 'fflate';
import type { Answer, ApiClient } from './api-client.ts';
import { unique, type Clinic } from './clinic.ts';
import { eventually } from './eventually.ts';
import { BARS, colourBars, converted, imageFile } from './pictures.ts';
import { newUid, stow, studyWithFiles } from './send-dicom.ts';

/** The result of the task that a call answered with. Throws if it was refused or failed. */
export async function resultOf(api: ApiClient, { status, body }: Answer) {
  if (status >= 400) throw new Error(`${status} ${body.message}`);
  const task = await eventually(async () => {
    const latest = await api.get(`/api/entity/TaskEntity/${body.id}`);
    if (latest.status === 'RUNNING') throw new Error('The task is still running');
    return latest;
  });
  if (task.status === 'FAILED') throw new Error(task.problem);
  return task.result;
}

export function partForm(uploadId: string, partNumber: number, part: Uint8Array) {
  const form = new FormData();
  form.set('partStream', new Blob([part as BlobPart]));
  for (const [name, value] of Object.entries({ uploadId, partNumber, partSize: part.length }))
    form.set(name, String(value));
  return form;
}

/** Through the three upload calls. Answers the last, whatever its status. */
export async function uploadInParts(api: ApiClient, AETitle: string, bytes: Uint8Array, declared: object = {}) {
  const { uploadId, fileKey } = await api.post('/api/upload/InitiateUpload', { AETitle, ...declared });
  const partETags = [];
  for (let at = 0, PartNumber = 1; at < bytes.length; at += UPLOAD_LIMITS.partBytes, PartNumber++) {
    const form = partForm(uploadId, PartNumber, bytes.subarray(at, at + UPLOAD_LIMITS.partBytes));
    partETags.push({ ETag: (await api.post('/api/upload/UploadPart', form)).eTag, PartNumber });
  }
  return api.send('POST', '/api/upload/CompleteUpload', { uploadId, fileKey, partETags });
}

/** The tags of a new study of a new patient. */
export const newIdentity = (tags: Tags = {}) => ({
  PatientID: unique(),
  PatientName: 'Pattern^Tess',
  PatientBirthDate: '19600517',
  PatientSex: 'F',
  StudyDate: '20260302',
  StudyTime: '091500',
  StudyInstanceUID: newUid(),
  SeriesInstanceUID: newUid(),
  ...tags,
});

export const stills = (count: number, tags: Tags) =>
  Array.from({ length: count }, (_, index) =>
    imageFile({ ...BARS, InstanceNumber: index + 1, ...tags }, [colourBars(index)]),
  );

export async function studyOfStills({ admin, site }: Clinic, count: number, given: Tags = {}) {
  const tags = newIdentity(given);
  const sent = stills(count, tags);
  await stow(admin, site.id, sent);
  const study = await studyWithFiles(admin, tags.StudyInstanceUID, count);
  const fileIds: string[] = (await filesOf(admin, study.id)).map(({ id }) => id);
  return { ...study, tags, sent, fileIds };
}

export const filesOf = (api: ApiClient, studyId: string) =>
  api.get<any[]>(`/api/entity/StudyFileEntity/StudyFileByStudy/${studyId}`);

export const unzipped = (zip: Uint8Array) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));

/** As DCMTK reads them: each attribute's first value by keyword, the last of that keyword if it recurs. */
export function tagsByDcmtk(file: Uint8Array): Record<string, string> {
  const dump = converted(file, 'sh', ['-c', 'dcmdump +U8 +L -Un -M in.dcm > out.dcm']).toString();
  const lines = dump.matchAll(/^ *\(\w{4},\w{4}\) \w\w (?:\[(.*)\]|\(no value available\)|(\S+)) +#.* (\w+)$/gm);
  return Object.fromEntries([...lines].map(([, text, number, keyword]) => [keyword, text ?? number ?? '']));
}
