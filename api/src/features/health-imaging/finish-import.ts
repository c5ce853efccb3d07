import { StudyFile, StudyFileHeader } from '@chordae/domain/entities/files.ts';
import type { FileSource } from '../../adapters/dicom/file-source.ts';
import {
  deleteImageSet,
  fetchInstance,
  imageSetMetadata,
  importJob,
  instancePath,
  unlessMissing,
  type DatastoreAccess,
  type StoredInstance,
} from '../../adapters/health-imaging.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob, nextCheckMs, type JobContext, type JobDefinition } from '../../platform/job.ts';
import type { InspectedFile } from '../arrivals/inspect-thread.ts';
import { inspector } from '../arrivals/inspector.ts';
import { decoder } from '../images/decoder.ts';
import { causeOf, eraseFromOrthanc, noteProblem, spool } from '../images/moving.ts';
import type { FileRow } from '../images/prepared.ts';
import { datastoreAccess, imageSetOrder, importLane } from './datastore.ts';
import { importFolder } from './import-bucket.ts';

interface Import {
  studyId: string;
  /** Our row's id, not Amazon's. */
  datastoreKey: string;
  batch: string;
  jobid: string;
}

/** A job whose failures show on its study. */
export function defineImportStep<Payload extends { studyId: string }>(
  kind: string,
  step: (payload: Payload, context: JobContext) => Promise<void>,
): JobDefinition<Payload> {
  return defineJob({
    kind,
    run: (payload, context) =>
      step(payload, context).catch(async (error: unknown) => {
        const problem = `The images could not be sent to HealthImaging, and stay here. ${causeOf(error)}`;
        if (!context.signal.aborted) await noteProblem(context.platform.system, payload.studyId, problem);
        throw error;
      }),
  });
}

export const awaitImport: JobDefinition<Import & { checks: number }> = defineImportStep(
  'awaitImport',
  async ({ checks, ...started }, { platform }) => {
    const { datastoreKey, jobid, studyId } = started;
    const { jobStatus, message } = await importJob(await datastoreAccess(platform, datastoreKey), jobid);
    const lane = importLane(studyId);
    if (jobStatus !== 'COMPLETED' && jobStatus !== 'FAILED')
      return platform.system.enqueue(
        awaitImport,
        { ...started, checks: checks + 1 },
        { lane, delayMs: nextCheckMs(checks) },
      );
    const failure = jobStatus === 'FAILED' ? (message ?? 'The import failed.') : undefined;
    await platform.system.enqueue(
      verifyImport,
      { ...started, failure },
      { lane, orderKey: imageSetOrder(datastoreKey) },
    );
  },
);

type Found = StoredInstance & { frameIds: string[] };

/** By DICOMweb path. */
async function instancesIn(datastore: DatastoreAccess, imageSetIds: string[]): Promise<Map<string, Found>> {
  const found = new Map<string, Found>();
  for (const imageSetId of imageSetIds) {
    const study = (await imageSetMetadata(datastore, imageSetId).catch(unlessMissing))?.Study;
    for (const [seriesUid, { Instances }] of Object.entries(study?.Series ?? {})) {
      for (const [instanceUid, { ImageFrames = [] }] of Object.entries(Instances)) {
        const storeKey = instancePath(study!.DICOM.StudyInstanceUID, seriesUid, instanceUid);
        found.set(storeKey, { datastore, imageSetId, storeKey, frameIds: ImageFrames.map(({ ID }) => ID) });
      }
    }
  }
  return found;
}

const pathOf = (file: FileRow): string =>
  instancePath(file.studyInstanceUid!, file.seriesInstanceUid!, file.sopInstanceUid!);

/** Frames that were kept as they were need no decoding. */
async function haveSamePixels(local: FileSource, path: string, { contentHash }: InspectedFile): Promise<boolean> {
  const original = await inspector.run('inspect', local);
  if ('contentHash' in original && original.contentHash === contentHash) return true;
  const [ours, theirs] = [await decoder.run('pixelHash', local), await decoder.run('pixelHash', { path })];
  return 'result' in ours && 'result' in theirs && ours.result === theirs.result;
}

/** Gives up the local copy if HealthImaging's has the very same pixels. */
async function adopt({ system, config }: Platform, datastoreKey: string, file: FileRow, found: Found): Promise<void> {
  const { frameIds, ...source } = found;
  await using copy = await spool(config, await fetchInstance(source));
  const inspection = await inspector.run('inspect', { path: copy.path });
  const local = { orthanc: config, storeKey: file.storeKey };
  if ('unreadable' in inspection || !(await haveSamePixels(local, copy.path, inspection))) return;
  await system.transaction(async (store) => {
    const { id, storeKey, studyInstanceUid } = file;
    if (!(await store.find(StudyFile, { id, storeKey, studyInstanceUid }, { lock: true }))) return;
    await store.update(StudyFile, id, {
      store: 'HEALTH_IMAGING',
      storeKey: source.storeKey,
      ahiDatastoreId: datastoreKey,
      ahiImageSetId: source.imageSetId,
      transferSyntax: inspection.transferSyntax,
    });
    const [headerId] = await store.ids(StudyFileHeader, { where: { studyFileId: id } });
    await store.update(StudyFileHeader, headerId!, { attributes: inspection.attributes, ahiFrameIds: frameIds });
    await eraseFromOrthanc(store, storeKey);
  });
}

/** An import that has "completed" may have left files out, so each is looked for and read back. */
export const verifyImport = defineImportStep<Import & { failure?: string }>(
  'verifyImport',
  async ({ studyId, datastoreKey, batch, jobid, failure }, { platform, signal }) => {
    const { system } = platform;
    const datastore = await datastoreAccess(platform, datastoreKey);
    const folder = await importFolder(platform, datastoreKey, batch);
    const imageSetIds = await folder.imageSetIds();
    const instances = await instancesIn(datastore, imageSetIds);
    for (const file of await system.list(StudyFile, { where: { jobid, store: 'ORTHANC' } })) {
      signal.throwIfAborted();
      const found = instances.get(pathOf(file));
      if (found) await adopt(platform, datastoreKey, file, found).catch(unlessMissing);
    }
    for (const ahiImageSetId of imageSetIds)
      if (!(await system.count(StudyFile, { ahiImageSetId }))) await deleteImageSet(datastore, ahiImageSetId);
    await folder.remove();

    const left = await system.count(StudyFile, { jobid, store: 'ORTHANC' });
    const cause = failure ?? 'It refused them, or did not give the same pixels back.';
    if (left > 0)
      return noteProblem(
        system,
        studyId,
        `HealthImaging did not take ${left} of the images, which stay here. ${cause}`,
      );
    // An earlier import's refusals still stand.
    if (!(await system.count(StudyFile, { studyId, store: 'ORTHANC', jobid: { $ne: null } })))
      await noteProblem(system, studyId, null);
  },
);
