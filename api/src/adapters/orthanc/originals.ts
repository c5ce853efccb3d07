// A store key is `<instance id>/<file uuid>`, and names one version of an instance for good. While that version is the
// instance's own file it is read from there. Once another has displaced it, it is read from its carrier, which
// orthanc-config/keep-displaced.lua explains. An upload whose place is taken, or that Orthanc cannot parse or
// give back, goes straight into a carrier in pieces, under the key `uploaded/<uuid>/<length>`.
import { ApiError } from '@chordae/domain/errors.ts';
import { hash, randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { askOrthanc, callOrthanc, ifMissing, OrthancRefusal, type OrthancAccess } from './client.ts';

export const USER_SLOT = 1024;
const CARRIER_UIDS = { StudyInstanceUID: '2.25.1', SeriesInstanceUID: '2.25.2', SOPInstanceUID: '2.25.3' };
const UPLOADED = 'uploaded';
/** Orthanc 1.10 stores a larger file, but breaks off when asked for it. */
const LARGEST_ANSWER = 2 ** 31 - 1;
const PIECE_BYTES = 64 << 20;

/** Orthanc's ids are the SHA-1 of the patient id and the three UIDs. */
export function carrierIdOf(storeKey: string): string {
  const digest = hash('sha1', [storeKey.split('/')[1], ...Object.values(CARRIER_UIDS)].join('|'));
  return digest.replaceAll(/(.{8})(?!$)/g, '$1-');
}

async function currentKey(access: OrthancAccess, instanceId: string): Promise<string | undefined> {
  const instance = await askOrthanc<{ FileUuid: string }>(access, `/instances/${instanceId}`).catch(ifMissing);
  return instance && `${instanceId}/${instance.FileUuid}`;
}

/** Reads something of an instance together with its store key. Undefined if it was replaced meanwhile, or is gone. */
export async function readVersion<Result>(
  access: OrthancAccess,
  instanceId: string,
  read: () => Promise<Result>,
): Promise<{ storeKey: string; result: Result } | undefined> {
  const storeKey = await currentKey(access, instanceId);
  const result = storeKey && (await read().catch(ifMissing));
  return storeKey && result && storeKey === (await currentKey(access, instanceId)) ? { storeKey, result } : undefined;
}

export interface Original {
  length: number;
  body: AsyncIterable<Uint8Array> | Uint8Array[];
}

export async function fetchOriginal(access: OrthancAccess, storeKey: string): Promise<Original> {
  const [instanceId = '', , uploadLength] = storeKey.split('/');
  const fetchPiece = (index: number): Promise<Response> =>
    callOrthanc(access, `/instances/${carrierIdOf(storeKey)}/attachments/${USER_SLOT + index}/data`);
  if (instanceId === UPLOADED) {
    const [length, first] = [Number(uploadLength), await fetchPiece(0)];
    async function* pieces(): AsyncGenerator<Uint8Array> {
      for (let index = 0; index * PIECE_BYTES < length; index++)
        yield* (index === 0 ? first : await fetchPiece(index)).body ?? [];
    }
    return { length, body: pieces() };
  }
  const response = (await fetchIfCurrent(access, instanceId, storeKey)) ?? (await fetchPiece(0));
  const length = Number(response.headers.get('Content-Length'));
  if (length <= LARGEST_ANSWER) return { length, body: response.body ?? [] };
  await response.body?.cancel();
  throw new ApiError(422, 'TOO_LARGE', 'It is over the limit of 2 GB for C-STORE. Upload it instead.');
}

async function fetchIfCurrent(
  access: OrthancAccess,
  instanceId: string,
  storeKey: string,
): Promise<Response | undefined> {
  const isCurrent = async (): Promise<boolean> => storeKey === (await currentKey(access, instanceId));
  const response = (await isCurrent())
    ? await callOrthanc(access, `/instances/${instanceId}/file`).catch(ifMissing)
    : undefined;
  // A displaced version never comes back, so one that is still current was current while the answer was made.
  if (!response || (await isCurrent())) return response;
  await response.body?.cancel();
  return undefined;
}

/** Keeps an uploaded file unchanged, and answers its store key. */
export async function storeOriginal(
  access: OrthancAccess,
  file: { path: string; md5: string; sopInstanceUid: string },
): Promise<string> {
  const body = await openAsBlob(file.path);
  const namesakes = await askOrthanc<unknown[]>(access, '/tools/lookup', { method: 'POST', body: file.sopInstanceUid });
  const ownKey =
    namesakes.length === 0 && body.size <= LARGEST_ANSWER && (await storeAsInstance(access, body, file.md5));
  if (ownKey) return ownKey;
  const storeKey = `${UPLOADED}/${randomUUID()}/${body.size}`;
  await storeInCarrier(access, storeKey, body);
  return storeKey;
}

/** Keeps a file where this key finds it. */
export async function storeInCarrier(access: OrthancAccess, storeKey: string, body: Blob): Promise<void> {
  const [instanceId, fileUuid] = storeKey.split('/');
  const { Path } = await askOrthanc<{ Path: string }>(access, '/tools/create-dicom', {
    method: 'POST',
    body: JSON.stringify({ Force: true, Tags: { PatientID: fileUuid, ...CARRIER_UIDS } }),
  });
  const pieceBytes = instanceId === UPLOADED ? PIECE_BYTES : body.size;
  for (let index = 0; index * pieceBytes < body.size; index++) {
    const piece = body.slice(index * pieceBytes, (index + 1) * pieceBytes);
    await askOrthanc(access, `${Path}/attachments/${USER_SLOT + index}`, { method: 'PUT', body: piece });
  }
}

async function storeAsInstance(access: OrthancAccess, body: Blob, md5: string): Promise<string | undefined> {
  try {
    const { ID } = await askOrthanc<{ ID: string }>(access, '/instances', { method: 'POST', body });
    const stored = await readVersion(access, ID, async () =>
      (await callOrthanc(access, `/instances/${ID}/attachments/dicom/md5`)).text(),
    );
    return stored?.result === md5 ? stored.storeKey : undefined;
  } catch (error) {
    if (error instanceof OrthancRefusal) return undefined;
    throw error;
  }
}

/** Orthanc has no record of it. Only we delete, so it was a needless copy or has been purged. */
export async function wasRemoved(access: OrthancAccess, storeKey: string): Promise<boolean> {
  const [instanceId = ''] = storeKey.split('/');
  return storeKey !== (await currentKey(access, instanceId)) && !(await currentKey(access, carrierIdOf(storeKey)));
}

export async function removeCarrier(access: OrthancAccess, storeKey: string): Promise<void> {
  await askOrthanc(access, `/instances/${carrierIdOf(storeKey)}`, { method: 'DELETE' }).catch(ifMissing);
}

/** Without this, the Lua filter would turn away a restored or resent file that was first stored a moment ago. */
async function announceDeletion(access: OrthancAccess, instanceId: string): Promise<void> {
  const tagsOf = async (path: string): Promise<Record<string, string>> =>
    (await askOrthanc<{ MainDicomTags: Record<string, string> }>(access, `/instances/${instanceId}${path}`))
      .MainDicomTags;
  const [{ SOPInstanceUID }, { PatientID = '' }] = await Promise.all([tagsOf(''), tagsOf('/patient')]);
  const note = { PatientID: PatientID.replaceAll(/[^a-z\d]/gi, ''), ReferencedSOPInstanceUID: SOPInstanceUID };
  const body = JSON.stringify({ Force: true, Tags: { ...note, ...CARRIER_UIDS } });
  await askOrthanc(access, '/tools/create-dicom', { method: 'POST', body });
}

/** Deletes that version wherever it is kept, and leaves a later one alone. */
export async function removeOriginal(access: OrthancAccess, storeKey: string): Promise<void> {
  const [instanceId = ''] = storeKey.split('/');
  if (instanceId !== UPLOADED && storeKey === (await currentKey(access, instanceId))) {
    await announceDeletion(access, instanceId).catch(ifMissing);
    await askOrthanc(access, `/instances/${instanceId}`, { method: 'DELETE' }).catch(ifMissing);
  }
  await removeCarrier(access, storeKey);
}
