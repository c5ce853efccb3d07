import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import type { Reconciled } from '@chordae/domain/reconciliation.ts';
import { Arrival, StudyFile } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import type { StoredSource } from '../../adapters/dicom/file-source.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import { defineTask, type TaskContext } from '../../platform/task.ts';
import type { InspectedFile } from '../arrivals/inspect-thread.ts';
import { inspector } from '../arrivals/inspector.ts';
import { takeIn } from '../arrivals/take-in.ts';
import { sourceOf } from '../images/originals.ts';

async function inspect(source: StoredSource): Promise<InspectedFile> {
  const inspection = await inspector.run('inspect', source);
  if ('unreadable' in inspection) throw conflict('UNREADABLE', `The file cannot be read. ${inspection.unreadable}`);
  return inspection;
}

/** The header that the file would have had, if its cart had known the patient. Null if they have this picture already. */
async function headerFor(context: TaskContext, patientKey: string, file: InspectedFile): Promise<FileHeader | null> {
  const { store } = context;
  const { header, fingerprint, contentHash } = file;
  const patient = await store.get(Patient, patientKey);
  const { siteId, patientId, dob, gender } = patient;
  const isTheirs = async (studyId: string): Promise<boolean> =>
    (await store.get(Study, studyId)).patientId === patient.id;

  const namesake = await store.find(StudyFile, { siteId, sopInstanceUid: header.file.sopInstanceUid });
  if (
    namesake &&
    (await isTheirs(namesake.studyId)) &&
    (await inspect(await sourceOf(context.platform, namesake))).contentHash === contentHash
  )
    return null;
  const known = await store.find(StudyUid, { siteId, uid: header.study.uid });
  // One UID cannot name two patients' studies, nor two files.
  const isApart = known && !(await isTheirs(known.studyId));
  const own = (uid: string): string => (isApart ? uidFrom(uid, patient.id) : uid);
  return {
    ...header,
    patient: { patientId, name: patient, dob, gender },
    study: { ...header.study, uid: own(header.study.uid) },
    file: {
      ...header.file,
      seriesInstanceUid: own(header.file.seriesInstanceUid),
      sopInstanceUid: namesake ? uidFrom(fingerprint) : header.file.sopInstanceUid,
    },
  };
}

/** Without a patient, the files go by their own identity, as if they had come to that site by its proper door. */
export const fileHeld = defineTask<{ heldIds: string[]; siteId: string; patientKey?: string }, Reconciled>({
  kind: 'fileHeld',
  concurrency: 1,
  async run({ heldIds, siteId, patientKey }, context) {
    const { store, progress } = context;
    const site = await store.get(Site, siteId);
    const counts = { filed: 0, repeats: 0, held: 0 };
    for (const [index, id] of heldIds.entries()) {
      await progress(index, heldIds.length);
      const held = await store.find(Arrival, { id });
      if (!held) continue;
      const inspection = await inspect({ orthanc: context.platform.config, storeKey: held.storeKey });
      const header = patientKey ? await headerFor(context, patientKey, inspection) : inspection.header;
      const outcome =
        header && (await takeIn(store, { site, storeKey: held.storeKey, inspection: { ...inspection, header } }));
      const isHeldAgain = outcome !== null && outcome !== 'FILED';
      counts[isHeldAgain ? 'held' : outcome ? 'filed' : 'repeats']++;
      // A file that is held again keeps its row, unless it had no site or was from an unlisted sender.
      const isSameRow = isHeldAgain && held.siteId !== null && held.reason !== 'UNLISTED_SENDER';
      if (!isSameRow && (await store.count(Arrival, { id }))) await store.remove(Arrival, id);
    }
    return counts;
  },
});
