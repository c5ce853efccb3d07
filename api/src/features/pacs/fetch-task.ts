import { Arrival, StudyFile } from '@chordae/domain/entities/files.ts';
import { ComparisonRequest } from '@chordae/domain/entities/pacs.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import { isReadHere, type FetchedStudy } from '@chordae/domain/pacs.ts';
import { setTimeout as pause } from 'node:timers/promises';
import { describePeer, PeerError } from '../../adapters/dimse/dcmtk.ts';
import { moveStudy } from '../../adapters/dimse/query-retrieve.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { defineTask } from '../../platform/task.ts';
import { caughtUpWithOrthanc } from '../arrivals/follow-orthanc.ts';
import { pacsOf } from './peer.ts';
import { searchPacs, studyWithUid } from './search.ts';

interface Fetch {
  patientId: string;
  studyInstanceUid: string;
  comparisonOnly: boolean;
}

const POLL_MS = 150;

async function arrived(
  system: Store,
  siteId: string,
  studyInstanceUid: string,
): Promise<Omit<FetchedStudy, 'studyId'>> {
  const where = { siteId, studyInstanceUid };
  return { filed: await system.count(StudyFile, where), held: await system.count(Arrival, where) };
}

/** The PACS sends to the site's AE title as a cart does, so each file meets the checks of any arrival. */
export const fetchFromPacs = defineTask<Fetch, FetchedStudy>({
  kind: 'fetchFromPacs',
  concurrency: 4,
  async run({ patientId, studyInstanceUid, comparisonOnly }, { store, platform, progress, signal }) {
    const patient = await store.get(Patient, patientId);
    const site = await store.get(Site, patient.siteId);
    // Asked again, so that a UID alone can never draw another patient's study out of a shared PACS.
    const { data } = await searchPacs(platform, patient, signal);
    const wanted = data.find((study) => study.studyInstanceUid === studyInstanceUid);
    if (!wanted) throw notFound('That study of this patient');
    if (!isReadHere(wanted)) throw conflict('NOT_READ_HERE', 'Only ultrasound, CT and ECG studies can be fetched.');

    const peer = await pacsOf(platform, site);
    const eventDetail = `Study ${studyInstanceUid} asked of ${describePeer(peer)}`;
    await store.audit({ eventType: 'CREATE', eventDetail, about: { entity: Patient, row: patient } });
    for (const id of await store.ids(ComparisonRequest, { where: { patientId, studyInstanceUid } }))
      await store.remove(ComparisonRequest, id);
    if (comparisonOnly) await store.create(ComparisonRequest, { patientId, studyInstanceUid });

    let total = wanted.fileCount ?? 0;
    /** Progress is what has been filed or held, which the PACS's own count runs ahead of. */
    async function follow<Result>(work: Promise<Result>): Promise<Result> {
      const ended = work.then(Boolean, Boolean).then(() => true);
      while (!(await Promise.race([ended, pause(POLL_MS, false)]))) {
        const { filed, held } = await arrived(store, site.id, studyInstanceUid);
        await progress(Math.min(filed + held, total), total);
      }
      return work;
    }
    const onTotal = (count: number): void => void (total = count || total);
    const moved = await follow(moveStudy(peer, { studyInstanceUid, destination: site.aETitle, onTotal, signal }));
    await follow(caughtUpWithOrthanc(platform, signal));

    const { filed, held } = await arrived(store, site.id, studyInstanceUid);
    if (!moved.isWhole)
      throw new PeerError(
        `The PACS could not send ${moved.failed || 'some'} of the files, so the study is incomplete.`,
      );
    if (filed + held === 0)
      throw new PeerError(`The PACS sent the study, but not here. Check the address that it has for ${site.aETitle}.`);
    const study = await studyWithUid(store, site.id, studyInstanceUid);
    return { studyId: study?.patientId === patientId ? study.id : null, filed, held };
  },
});

export const markComparison: WriteHook = beforeWrite(Study, async ({ changes, before, store }) => {
  const { patientId, studyInstanceUID: studyInstanceUid } = changes;
  if (!before && studyInstanceUid && (await store.count(ComparisonRequest, { patientId, studyInstanceUid })))
    changes.comparisonOnly = true;
});
