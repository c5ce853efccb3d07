import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { chromiumOptionsWithPlainHost } from '../../support/browser/chromium.ts';
import { probe, type Log } from './probe.ts';

export type Bench = Awaited<ReturnType<typeof openBrowser>>;

/** A new browser with an empty cache and a full HD window. */
export async function openBrowser() {
  const browser = await chromium.launch(chromiumOptionsWithPlainHost());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(probe);
  const system = await browser.newBrowserCDPSession();
  const processes = async () => (await system.send('SystemInfo.getProcessInfo')).processInfo;
  const cpuSeconds = async () => (await processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const log = () => page.evaluate<Log>('window.benchLog');

  return {
    page,
    log,
    now: () => page.evaluate(() => performance.timeOrigin + performance.now()),
    clearLog: () => page.evaluate('Object.assign(window.benchLog, { drawn: {}, pictured: {}, keyLags: [] })'),

    /** Watches until the log gives a moment, and answers Infinity if it has not by the limit. */
    async until(moment: (log: Log) => number, limitMs = 15_000) {
      for (const end = Date.now() + limitMs; ; await pause(400)) {
        const found = moment(await log());
        if (found < Infinity || Date.now() > end) return found;
      }
    },

    /** Waits until the browser has finished whatever it was loading. */
    async idle() {
      for (let used = Infinity, end = Date.now() + 15_000; used > 0.03 && Date.now() < end;) {
        const before = await cpuSeconds();
        await pause(300);
        used = (await cpuSeconds()) - before;
      }
    },

    /** Over all the browser's processes, with shared pages counted once. */
    async memoryMb() {
      const kilobytes = (await processes()).map(({ id }) =>
        /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8')),
      );
      return kilobytes.reduce((sum, match) => sum + Number(match?.[1] ?? 0), 0) / 1024;
    },

    [Symbol.asyncDispose]: () => browser.close(),
  };
}
