// A process of its own, so that making files never delays the readers' clocks.
import { setTimeout as pause } from 'node:timers/promises';
import { storescu } from '../../support/send-dicom.ts';
import { LOOPS, newStudy } from './study.ts';

export interface CartOrders {
  dicomPort: number;
  titles: string[];
  end: number;
}
export type CartNews = { title: string; uid: string; fileCount: number; bytes: number } | { error: string };

const STUDY_MS = 60_000;
const tell = (news: CartNews) => new Promise((sent) => process.send!(news, sent));
const { dicomPort, titles, end }: CartOrders = JSON.parse(process.argv[2]);

async function scan(title: string, cart: number) {
  const gapMs = STUDY_MS / (LOOPS + 1);
  let due = Date.now() + (gapMs * cart) / titles.length;
  while (due < end) {
    const { studyInstanceUid: uid, files } = await newStudy(LOOPS);
    const sent = { title, uid, fileCount: 0, bytes: 0 };
    for (const file of files) {
      if (due > end) break;
      await pause(Math.max(due - Date.now(), 0));
      due += gapMs;
      await storescu({ dicomPort }, title, [file], `CART${cart}`).catch((error) => tell({ error: String(error) }));
      sent.fileCount += 1;
      sent.bytes += file.bytes.length;
    }
    await tell(sent);
  }
}

await Promise.all(titles.map(scan));
process.disconnect!();
