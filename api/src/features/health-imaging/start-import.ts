import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { hash } from 'node:crypto';
import { startImport } from '../../adapters/health-imaging.ts';
import type { Store } from '../../data/store.ts';
import type { JobContext, JobDefinition } from '../../platform/job.ts';
import { forEachFile, spool } from '../images/moving.ts';
import type { FileRow } from '../images/prepared.ts';
import { outgoingFiles } from '../downloads/outgoing-files.ts';
import { datastoreAccess, importLane } from './datastore.ts';
import { awaitImport, defineImportStep } from './finish-import.ts';
import { importFolder } from './import-bucket.ts';

/** Amazon's limits are 5,000 files and 10 GB a job. */
const MOST = { files: 5000, bytes: 10e9 };
/** An arriving study's next files get this long to join the same import. */
const GATHER_MS = 30_000;

async function importBatch({ platform, signal }: JobContext, studyId: string, files: FileRow[]): Promise<void> {
  const { system, config } = platform;
  const { ahiDatastoreId: datastoreKey } = await system.get(Site, files[0]!.siteId);
  if (!datastoreKey) return;
  // The same for an attempt that is repeated, so that Amazon starts one job for both.
  const batch = hash('sha256', JSON.stringify([datastoreKey, files.map(({ id, modified }) => [id, modified])]));
  const folder = await importFolder(platform, datastoreKey, batch);
  const outgoing = await outgoingFiles(platform, files);
  const sent: string[] = [];
  let bytes = 0;
  await forEachFile([...files.entries()], signal, async ([index, { id }]) => {
    await using copy = await spool(config, await outgoing[index]!.open());
    if (bytes + copy.size > MOST.bytes) return;
    bytes += copy.size;
    await folder.put(id, copy);
    sent.push(id);
  });
  const jobid = await startImport(await datastoreAccess(platform, datastoreKey), {
    ...folder.request,
    clientToken: batch,
  });
  await system.transaction(async (store) => {
    for (const id of await store.ids(StudyFile, { where: { id: { $in: sent } } }))
      await store.update(StudyFile, id, { jobid });
    await store.enqueue(awaitImport, { studyId, datastoreKey, batch, jobid, checks: 0 }, { lane: importLane(studyId) });
    await queueImport(store, studyId, 0);
  });
}

/** Sends the study's local images that have not been sent yet. They stay here until `verifyImport` has seen them there. */
export const stageImport: JobDefinition<{ studyId: string }> = defineImportStep(
  'stageImport',
  async ({ studyId }, context) => {
    const files = await context.platform.system.list(StudyFile, {
      where: { studyId, fileType: 'DICOM_MEDIA', store: 'ORTHANC', jobid: null, problem: null },
      orderBy: { id: 'asc' },
      limit: MOST.files,
    });
    if (files.length > 0) await importBatch(context, studyId, files);
  },
);

/** The store is elevated. The lock keeps a job that is waiting from starting before this transaction's files show. */
export async function queueImport(store: Store, studyId: string, delayMs: number = GATHER_MS): Promise<void> {
  const lane = importLane(studyId);
  if (await store.find(Job, { orderKey: lane, status: 'WAITING', running: false }, { lock: true })) return;
  await store.enqueue(stageImport, { studyId }, { lane, orderKey: lane, delayMs });
}
