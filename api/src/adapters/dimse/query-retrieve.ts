import { datasetOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { parseHeader } from '../dicom/parse.ts';
import { uidFrom } from '../dicom/uids.ts';
import { part10File } from '../dicom/write.ts';
import { scratchFolder } from '../programs.ts';
import { converse, describePeer, PeerError, titleArgument, type Conversation, type Peer } from './dcmtk.ts';
import { describeStatus, isPendingStatus, statusIn, SUCCESS } from './statuses.ts';

const STUDY_ROOT_FIND = '1.2.840.10008.5.1.4.1.2.2.1';
const [CANCELLED, DESTINATION_UNKNOWN, SOME_FAILED] = ['FE00', 'A801', 'B000'];
export const MOST_MATCHES = 500;

/** Answers the final status. The keys travel in a file, since a command line is open to every user of the machine. */
async function ask(
  program: string,
  peer: Peer,
  keys: DicomDataset,
  conversation: Conversation,
  onLine?: (line: string) => void,
): Promise<string> {
  await using scratch = await scratchFolder();
  const files = [scratch.file('keys.dcm')];
  const names = {
    sopClassUid: STUDY_ROOT_FIND,
    sopInstanceUid: uidFrom('keys'),
    transferSyntax: EXPLICIT_LITTLE_ENDIAN,
  };
  await writeFile(files[0]!, part10File(names, { ...keys, ...datasetOf({ QueryRetrieveLevel: ['CS', 'STUDY'] }) }));
  let status: string | undefined;
  const options = ['--debug', '--study', ...conversation.options];
  const failure = await converse(program, peer, { ...conversation, options, files }, (line) => {
    status = statusIn(line) ?? status;
    onLine?.(line);
  });
  if (!status || isPendingStatus(status)) throw failure;
  return status;
}

/** C-FIND at study level. It is cancelled after `MOST_MATCHES`. */
export async function findStudies(peer: Peer, keys: DicomDataset, signal?: AbortSignal): Promise<DicomDataset[]> {
  await using answers = await scratchFolder();
  const most = String(MOST_MATCHES);
  const options = ['--extract', '--output-directory', answers.file(''), '--cancel', most, '--limit-output', most];
  const status = await ask('findscu', peer, keys, { options, patienceSeconds: 30, signal });
  if (status !== SUCCESS && status !== CANCELLED)
    throw new PeerError(`${describePeer(peer)} refused the search with ${describeStatus(status)}.`);
  const names = await readdir(answers.file(''));
  return await Promise.all(names.map(async (name) => parseHeader(await readFile(answers.file(name))).dataset));
}

interface Move {
  studyInstanceUid: string;
  /** The AE title that the peer is to send to. */
  destination: string;
  /** How many files the peer means to send. It need not say. */
  onTotal: (count: number) => void;
  signal: AbortSignal;
}

/** C-MOVE. */
export async function moveStudy(peer: Peer, move: Move): Promise<{ isWhole: boolean; failed: number }> {
  const { studyInstanceUid, destination, onTotal, signal } = move;
  const counts = { Remaining: 0, Completed: 0, Failed: 0, Warning: 0 };
  const keys = datasetOf({ StudyInstanceUID: ['UI', studyInstanceUid] });
  // Some peers say nothing until the last file has gone.
  const conversation = { options: ['--move', titleArgument(destination)], patienceSeconds: 1800, signal };
  const status = await ask('movescu', peer, keys, conversation, (line) => {
    const [, name, count] = /^D: (Remaining|Completed|Failed|Warning) Suboperations +: (\w+)/.exec(line) ?? [];
    if (name) counts[name as keyof typeof counts] = Number(count) || 0;
    if (statusIn(line)) onTotal(counts.Remaining + counts.Completed + counts.Failed + counts.Warning);
  });
  if (status === DESTINATION_UNKNOWN)
    throw new PeerError(`${describePeer(peer)} does not know where ${destination} is. Add it there as a destination.`);
  if (status !== SUCCESS && status !== SOME_FAILED) {
    const advice = `Check that it can reach ${destination}`;
    throw new PeerError(`${describePeer(peer)} did not send the study: ${describeStatus(status)}. ${advice}.`);
  }
  return { failed: counts.Failed, isWhole: status === SUCCESS || (counts.Failed === 0 && counts.Warning > 0) };
}
