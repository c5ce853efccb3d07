import { readFile, rm, writeFile } from 'node:fs/promises';
import type { Original } from '../orthanc/originals.ts';
import { scratchFolder } from '../programs.ts';
import { converse, describePeer, PeerError, type Peer } from './dcmtk.ts';
import { describeStatus, isPassingFailure, isWarning, statusIn, SUCCESS } from './statuses.ts';

export interface FileToStore {
  open: () => Promise<Original>;
}

export const bytesToStore = (file: Buffer): FileToStore => ({
  open: async () => ({ body: [file], length: file.length }),
});

/** What became of one file. A warning means that the peer kept it. */
export type Stored = { refusal: string; warning?: undefined } | { refusal?: undefined; warning?: string };

interface Options {
  signal?: AbortSignal;
  /** After each association, with what became of its files. */
  onProgress?: (stored: Stored[]) => Promise<void>;
}

/** Of one association. Its files wait in a temporary folder. */
const BATCH = { files: 100, bytes: 64 << 20 };
const PATIENCE_SECONDS = 120;
const NOT_OFFERED: Stored = { refusal: 'it does not accept this kind of file, or its compression' };

async function sendBatch(peer: Peer, paths: string[], conversion: string, signal?: AbortSignal): Promise<Stored[]> {
  const reportPath = `${paths[0]}.txt`;
  // Carts write UIDs that break the rules, which is for the peer to mind. Only the debug output says why it rejects us.
  const options = ['--debug', conversion, '--no-halt', '--no-uid-checks', '--create-report-file', reportPath];
  let hasDeclined = false;
  const conversation = { options, files: paths, patienceSeconds: PATIENCE_SECONDS, signal };
  const failure = await converse('dcmsend', peer, conversation, (line) => {
    hasDeclined ||= line.includes('Bad presentation context ID');
  });
  const report = await readFile(reportPath, 'latin1').catch(() => Promise.reject(failure));
  await rm(reportPath);
  const entries = report.split('\nNumber ');
  return paths.map((path) => {
    const entry = entries.find((text) => text.includes(`${path.slice(path.lastIndexOf('/'))}\n`));
    if (!entry) return { refusal: 'the file cannot be read for sending' };
    // The report has two ways to say so.
    if (entry.includes('<no acceptable presentation context>') || (hasDeclined && entry.includes('<not sent>')))
      return NOT_OFFERED;
    const status = statusIn(entry);
    if (!status) throw failure;
    if (isPassingFailure(status)) throw new PeerError(`${describePeer(peer)} answered ${describeStatus(status)}.`);
    if (status === SUCCESS) return {};
    return isWarning(status) ? { warning: describeStatus(status) } : { refusal: describeStatus(status) };
  });
}

/** Offered both at once, many peers choose the uncompressed form. So that is offered only for what they turn down. */
async function sendAsStoredOrPlain(peer: Peer, paths: string[], signal?: AbortSignal): Promise<Stored[]> {
  const first = await sendBatch(peer, paths, '--decompress-never', signal);
  const declined = paths.filter((_, index) => first[index] === NOT_OFFERED);
  const second = declined.length > 0 ? await sendBatch(peer, declined, '--decompress-lossy', signal) : [];
  return first.map((stored) => (stored === NOT_OFFERED ? second.shift()! : stored));
}

/** C-STORE. Answers what became of each file, and throws a PeerError where trying again may help. */
export async function storeFiles(peer: Peer, files: FileToStore[], options: Options = {}): Promise<Stored[]> {
  const results: Stored[] = [];
  while (results.length < files.length) {
    await using scratch = await scratchFolder();
    const paths: string[] = [];
    let bytes = 0;
    for (const file of files.slice(results.length, results.length + BATCH.files)) {
      const { body, length } = await file.open();
      paths.push(scratch.file(`${paths.length}.dcm`));
      await writeFile(paths.at(-1)!, body, { signal: options.signal });
      if ((bytes += length) >= BATCH.bytes) break;
    }
    const stored = await sendAsStoredOrPlain(peer, paths, options.signal);
    results.push(...stored);
    await options.onProgress?.(stored);
  }
  return results;
}

/** C-ECHO. Answers what is wrong, if anything is. */
export async function echo(peer: Peer): Promise<string | undefined> {
  let isAnswered = false;
  const failure = await converse('echoscu', peer, { options: ['--verbose'], patienceSeconds: 10 }, (line) => {
    isAnswered ||= line.includes('Received Echo Response (Success)');
  });
  return isAnswered ? undefined : failure.message;
}
