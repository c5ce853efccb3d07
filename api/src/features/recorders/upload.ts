import { instantAt } from '@chordae/domain/dates.ts';
import { EDF_LIMITS, type EdfHeader } from '@chordae/domain/ecg/edf-header.ts';
import { matchRecording, recordersNamed, type Wearing } from '@chordae/domain/recorders/matching.ts';
import type { UploadOutcome } from '@chordae/domain/recorders/recorders.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Handout } from '@chordae/domain/entities/recorders.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { DAY_MS } from '@chordae/domain/time.ts';
import Type from 'typebox';
import { EdfFile } from '../../adapters/edf/edf-file.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { siteForUploads } from '../arrivals/upload.ts';
import { bodyOf, receiveFile, type Content } from '../study-documents/receive.ts';
import { studyRecords } from '../worklist/study-records.ts';
import { fileRecording, holdFile } from './filing.ts';
import { wornStudy } from './handouts.ts';

async function judgeEdf(
  path: string,
): Promise<{ contentType: string; endings: string[]; header: EdfHeader; seconds: number }> {
  await using file = await EdfFile.open(path);
  return { contentType: 'application/octet-stream', endings: ['edf'], header: file.header, seconds: file.seconds };
}

/** The named recorders' hand-outs from about the recording's time on, and all of the chosen study's. */
async function wearingsOf(store: Store, assetIds: string[], startedAt: string, chosenId?: string): Promise<Wearing[]> {
  const after = (days: number): string => new Date(Date.parse(startedAt) + days * DAY_MS).toISOString();
  const ofRecorders = {
    assetId: { $in: assetIds },
    dueAt: { $gte: after(0) },
    handedOutAt: { $lte: after(EDF_LIMITS.days) },
  };
  const handouts = await store.list(Handout, {
    where: { $or: [ofRecorders, ...(chosenId ? [{ studyId: chosenId }] : [])] },
  });
  const studies = await studyRecords(
    store,
    await store.list(Study, { where: { id: { $in: handouts.map(({ studyId }) => studyId) } } }),
  );
  return handouts.flatMap((handout) =>
    studies.filter(({ id }) => id === handout.studyId).map(({ patient }) => ({ ...handout, patient })),
  );
}

/** Streams a recording to disk, checks it, and files it or holds it. The caller may write to the site, and to the study if one is chosen. */
export async function takeInRecording(
  platform: Platform,
  caller: Store,
  content: Content,
  { siteId, studyId, fileName }: { siteId: string; studyId?: string; fileName: string },
): Promise<UploadOutcome> {
  const { header, seconds, ...received } = await receiveFile(
    platform,
    content,
    { fileName, limit: EDF_LIMITS.bytes },
    judgeEdf,
  );
  const facts = { clock: header.clock, seconds, channels: header.channels.map(({ label, rate }) => ({ label, rate })) };
  const stored = { ...received, facts };

  return caller.transaction(async (store) => {
    // One upload at a time is matched at a site, so a file that is sent twice at once is kept once.
    const { timeZone } = await store.get(Site, siteId, { lock: true });
    const filed = async (file: { id: string; studyId: string }): Promise<UploadOutcome> => ({
      studyFileId: file.id,
      study: (await studyRecords(store, [await store.get(Study, file.studyId)]))[0]!,
    });
    const knownId = await store
      .elevated()
      .ids(StudyFile, { where: { siteId, fileType: 'RAW_EDF', storeKey: stored.storeKey } });
    const known = await store.find(StudyFile, { id: { $in: knownId } });
    if (known && (!studyId || known.studyId === studyId)) return filed(known);

    const startedAt = instantAt(header.clock.slice(0, 10), header.clock.slice(11), timeZone);
    const named = recordersNamed(await store.list(Asset, { where: { siteId } }), header, fileName).map(({ id }) => id);
    const ofStudy = studyId ? await store.list(Handout, { where: { studyId }, fields: ['assetId'] }) : [];
    const wearings = await wearingsOf(store, [...named, ...ofStudy.map(({ assetId }) => assetId)], startedAt, studyId);
    const chosen = studyId
      ? { studyId, patient: await store.get(Patient, (await store.get(Study, studyId)).patientId) }
      : undefined;
    const match = known
      ? ({ reason: 'ALREADY_FILED' } as const)
      : matchRecording({ header, startedAt, seconds }, named, wearings, chosen);
    if ('studyId' in match) return filed(await fileRecording(store.elevated(), stored, match));

    // EDF+ writes an X for each part of the patient that is unknown.
    const detail = /^[X ]*$/.test(header.patient) ? 'It names no patient' : header.patient;
    const clues = { siteId, detail, assetId: named.length === 1 ? named[0] : null };
    const { id, reason } = await holdFile(store.elevated(), { ...stored, ...clues }, match.reason);
    return { unmatchedFileId: id, reason };
  });
}

const upload = {
  method: 'POST',
  access: 'user',
  query: Type.Object({ fileName: Type.String({ minLength: 1, maxLength: 1000, default: 'recording.edf' }) }),
} as const;
const bodyType = 'application/octet-stream';

export const uploadRoutes: Route[] = [
  route({
    ...upload,
    path: '/api/entity/SiteEntity/:id/recordings',
    documented: { summary: 'Upload an EDF recording, to be matched to its recorder and patient', bodyType },
    async handle({ store, params, query: { fileName }, ctx, platform }) {
      const site = await siteForUploads(store, (await store.get(Site, params.id)).id);
      return takeInRecording(platform, store, bodyOf(ctx, EDF_LIMITS.bytes), { siteId: site.id, fileName });
    },
  }),
  route({
    ...upload,
    path: '/api/entity/StudyEntity/:id/recordings',
    documented: { summary: 'Upload a study’s EDF recording', bodyType },
    async handle({ store, params, query: { fileName }, ctx, platform }) {
      const { id: studyId, siteId } = wornStudy(await store.get(Study, params.id, { action: 'update' }));
      return takeInRecording(platform, store, bodyOf(ctx, EDF_LIMITS.bytes), { siteId, studyId, fileName });
    },
  }),
];
