// A process of its own, and a light one: the carts share the server's machine, where real ones would not.
import { execFile } from 'node:child_process';
import { cp, open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface CartOrders {
  dicomPort: number;
  titles: string[];
  end: number;
  /** Holds one study in `study`. Each cart sends a copy of it again and again, as a new study of a new patient. */
  folder: string;
  studyInstanceUid: string;
}
export type CartNews = { title: string; uid: string; fileCount: number; bytes: number } | { error: string };

const STUDY_MS = 60_000;
/** Holds a loop's header, and the whole of a report. */
const HEAD_BYTES = 200_000;
const tell = (news: CartNews) => new Promise((sent) => process.send!(news, sent));
const { dicomPort, titles, end, folder, studyInstanceUid }: CartOrders = JSON.parse(process.argv[2]);

/** Ends the patient's ID and every UID that the phantom made with these eight digits. */
const stamped = (text: string, digits: string) =>
  text.replaceAll(/2\.25\.\d{20,}|LOAD\d{8}/g, (id) => id.slice(0, -8) + digits);

async function stamp(path: string, digits: string) {
  await using file = await open(path, 'r+');
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES));
  await file.write(stamped(buffer.toString('latin1', 0, bytesRead), digits), 0, 'latin1');
}

function send(title: string, cart: number, path: string) {
  const options = ['-R', '-xy', '-aet', `CART${cart}`, '-aec', title, '127.0.0.1', String(dicomPort), path];
  return promisify(execFile)('storescu', options, { env: { ...process.env, TCP_NODELAY: '1' } });
}

async function scan(title: string, cart: number) {
  const own = join(folder, title);
  await cp(join(folder, 'study'), own, { recursive: true });
  const paths = (await readdir(own)).toSorted().map((name) => join(own, name));
  const gapMs = STUDY_MS / paths.length;
  let due = Date.now() + (gapMs * cart) / titles.length;
  while (due < end) {
    const digits = String(Math.floor(Math.random() * 1e8)).padStart(8, '0');
    const sent = { title, uid: stamped(studyInstanceUid, digits), fileCount: 0, bytes: 0 };
    for (const path of paths) {
      if (due > end) break;
      await stamp(path, digits);
      await pause(Math.max(due - Date.now(), 0));
      due += gapMs;
      await send(title, cart, path).catch((error) => tell({ error: String(error) }));
      sent.fileCount += 1;
      sent.bytes += (await stat(path)).size;
    }
    await tell(sent);
  }
}

await Promise.all(titles.map(scan));
process.disconnect!();
