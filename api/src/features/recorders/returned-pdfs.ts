import { mentions } from '@chordae/domain/mentions.ts';
import { familyNameOf } from '@chordae/domain/recorders/matching.ts';
import { folderOf } from '@chordae/domain/recorders/recorders.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Recording } from '@chordae/domain/entities/recorders.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { createReadStream } from 'node:fs';
import { glob, lstat, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { repeat, type Repeating } from '../../platform/repeat.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { openingText } from '../holter/pdf-text.ts';
import { attachDocument } from '../study-documents/attach.ts';
import type { ReceivedDocument } from '../study-documents/receive.ts';
import { analysisRoot, noteOutcome, placedPath } from './analysis-folder.ts';
import { holdFile } from './filing.ts';
import { receivePdf } from './receive-pdf.ts';

const LOOK_EVERY_MS = 1500;

interface Sent {
  id: string;
  studyFileId: string;
}

/** Those of the recordings whose patient's id and family name are both in the text, if they are of one study. */
async function namedInText(system: Store, sent: Sent[], text: string): Promise<Sent[]> {
  const files = await system.list(StudyFile, {
    where: { id: { $in: sent.map(({ studyFileId }) => studyFileId) } },
    fields: ['studyId'],
  });
  const studies = await system.list(Study, {
    where: { id: { $in: files.map(({ studyId }) => studyId) } },
    fields: ['patientId'],
  });
  const patients = await system.list(Patient, { where: { id: { $in: studies.map(({ patientId }) => patientId) } } });
  const named = patients.filter(
    (patient) => mentions(text, patient.patientId) && mentions(text, familyNameOf(patient)),
  );
  const [study, another] = studies.filter(({ patientId }) => named.some(({ id }) => id === patientId));
  const ofStudy = another ? [] : files.filter(({ studyId }) => studyId === study?.id);
  return sent.filter(({ studyFileId }) => ofStudy.some(({ id }) => id === studyFileId));
}

async function attachTo(
  platform: Platform,
  folder: string,
  answered: Sent[],
  document: ReceivedDocument,
): Promise<void> {
  await platform.system.transaction(async (store) => {
    const { studyId } = await store.get(StudyFile, answered[0]!.studyFileId);
    await attachDocument(store, studyId, 'HOLTER_REPORT', document);
    for (const { id } of answered)
      await store.update(Recording, id, { answeredAt: new Date().toISOString(), problem: null });
  });
  for (const { studyFileId } of answered) await rm(placedPath(platform.config, folder, studyFileId), { force: true });
}

/** Attaches or holds a PDF, and only then takes it out of the folder. One that cannot be read is left there. */
async function takeIn(platform: Platform, relativePath: string): Promise<void> {
  const { system, config } = platform;
  const [path, folder, fileName] = [
    join(analysisRoot(config), relativePath),
    dirname(relativePath),
    basename(relativePath),
  ];
  const siteId = dirname(folder);
  if (!(await system.count(Site, { id: siteId }))) return;
  const sent = await system.list(Recording, { where: { folder }, fields: ['studyFileId', 'answeredAt'] });
  const named = sent.filter(({ studyFileId }) => fileName.toLowerCase().includes(studyFileId));
  const waiting = sent.filter(({ answeredAt }) => !answeredAt);

  const document = await receivePdf(platform, createReadStream(path), fileName);
  if ('refusal' in document) {
    for (const recording of named.length > 0 ? named : waiting)
      await noteOutcome(system, recording, `A PDF came back from analysis and was refused. ${document.refusal}`);
    return;
  }
  const answered =
    named.length === 1
      ? named
      : await namedInText(system, sent, await openingText(await storedFiles(platform).fetch(document.storeKey)));
  if (answered.length > 0) await attachTo(platform, folder, answered, document);
  else {
    const assetId = (await system.list(Asset, { where: { siteId } })).find((asset) => folderOf(asset) === folder)?.id;
    await holdFile(system, { ...document, siteId, assetId }, 'UNNAMED_PDF');
  }
  await rm(path, { force: true });
}

/** A share on a network sends no events, so the folder is looked at. A file is read once it has stopped changing. */
export function watchForPdfs(platform: Platform): Repeating {
  const root = analysisRoot(platform.config);
  let seen = new Map<string, { state: string; wasRead: boolean }>();
  return repeat('Looking in the analysis folder', LOOK_EVERY_MS, platform.log, async () => {
    const before = seen;
    seen = new Map();
    const failures: unknown[] = [];
    for await (const relativePath of glob('*/*/*.[pP][dD][fF]', { cwd: root })) {
      try {
        const file = await lstat(join(root, relativePath));
        const [state, last] = [`${file.size} ${file.mtimeMs}`, before.get(relativePath)];
        const isSettled = file.isFile() && last?.state === state;
        if (isSettled && !last.wasRead) await takeIn(platform, relativePath);
        seen.set(relativePath, { state, wasRead: isSettled });
      } catch (error) {
        // The file's name may hold a patient's, and must stay out of the log.
        failures.push((error as NodeJS.ErrnoException).code ?? (error as Error).name);
      }
    }
    if (failures.length > 0) throw new Error(`${failures.length} PDFs could not be taken in: ${failures.join(', ')}`);
  });
}
