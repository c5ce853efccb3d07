import {
  UPLOAD_LIMITS,
  type PartETag,
  type Preview,
  type UploadLine,
  type UploadStart,
} from '@chordae/domain/uploads.ts';
import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import { ApiError, isRefusal } from '@chordae/domain/errors.ts';
import { api, explain, request } from '@chordae/ui/client/api.ts';
import { followTask } from '@chordae/ui/client/task.ts';
import { delay } from 'es-toolkit';

const { partBytes } = UPLOAD_LIMITS;
const PREVIEW_BYTES = 1 << 15;
const RETRY_MS = 1500;
const SERVER_ERROR_ATTEMPTS = 3;

export interface Connection {
  signal: AbortSignal;
  onOffline: (isOffline: boolean) => void;
}

/** Tries for as long as the server cannot be reached. */
async function persist<Answer>({ signal, onOffline }: Connection, call: () => Promise<Answer>): Promise<Answer> {
  for (let errors = 0; ; await delay(RETRY_MS, { signal })) {
    try {
      const answer = await call();
      onOffline(false);
      return answer;
    } catch (error) {
      const isOwnError = error instanceof ApiError && [500, 507].includes(error.status);
      if (signal.aborted || isRefusal(error) || (isOwnError && ++errors === SERVER_ERROR_ATTEMPTS)) throw error;
      onOffline(true);
    }
  }
}

/** Read first, so that a scratched or ejected disc is not mistaken for a lost connection. */
async function checkReadable(part: Blob): Promise<void> {
  try {
    await part.stream().pipeTo(new WritableStream());
  } catch {
    throw new ApiError(
      400,
      'UNREADABLE',
      'The file could not be read. It may have been moved, or its disc is damaged.',
    );
  }
}

function postBody<Answer>(connection: Connection, path: string, part: Blob, body: BodyInit = part): Promise<Answer> {
  return persist(connection, () =>
    request(path, { method: 'POST', body, signal: connection.signal }).then(
      (response) => response.json() as Promise<Answer>,
      async (error: unknown) => {
        await checkReadable(part);
        throw error;
      },
    ),
  );
}

/** A header that runs past the first few kilobytes looks damaged, and gets a longer look. */
export async function previewOf(connection: Connection, file: File): Promise<Preview> {
  const look = (length: number): Promise<Preview> => postBody(connection, '/api/upload/Preview', file.slice(0, length));
  const preview = await look(PREVIEW_BYTES);
  const isDoubtful = preview.kind === 'UNUSABLE' && preview.outcome === 'REFUSED' && file.size > PREVIEW_BYTES;
  return isDoubtful ? look(partBytes) : preview;
}

export interface Sending {
  file: File;
  name: string;
  preview: Preview;
  aETitle: string;
  dob?: string;
  onBytes: (count: number) => void;
  onUnpacking: (task: { done: number; total: number }) => void;
}

/** Parts that an earlier attempt left on the server are not sent again. */
export async function sendFile(connection: Connection, sending: Sending): Promise<UploadLine[]> {
  const { file, name, preview } = sending;
  const post = <Answer>(call: string, body: object): Promise<Answer> =>
    persist(connection, () => api.post<Answer>(`/api/upload/${call}`, body, { signal: connection.signal }));
  const {
    uploadId,
    fileKey,
    partETags: kept,
  } = await post<UploadStart>('InitiateUpload', {
    AETitle: sending.aETitle,
    ...(preview.kind === 'DICOM' && {
      StudyInstanceUID: preview.studyInstanceUid,
      SOPInstanceUID: preview.sopInstanceUid,
    }),
    PatientBirthDate: sending.dob,
    fileName: name,
    fileSize: file.size,
    resumeKey: [preview.digest, file.size, file.lastModified].join(),
  });
  const partETags: PartETag[] = [];
  for (let start = 0, PartNumber = 1; start < file.size; start += partBytes, PartNumber++) {
    const part = file.slice(start, start + partBytes);
    const form = new FormData();
    for (const [field, value] of Object.entries({ uploadId, fileKey, partNumber: PartNumber, partSize: part.size }))
      form.set(field, String(value));
    form.set('partStream', part);
    const ETag =
      kept.find((each) => each.PartNumber === PartNumber)?.ETag ??
      (await postBody<{ eTag: string }>(connection, '/api/upload/UploadPart', part, form)).eTag;
    partETags.push({ ETag, PartNumber });
    sending.onBytes(part.size);
  }
  try {
    const task = await post<TaskOf<{ files: UploadLine[] }>>('CompleteUpload', { uploadId, fileKey, partETags });
    return (await followTask(task, sending.onUnpacking)).files;
  } catch (error) {
    if (connection.signal.aborted) throw error;
    return [{ name, outcome: 'REFUSED', message: `Failed to upload file on completion failure. ${explain(error)}` }];
  }
}
