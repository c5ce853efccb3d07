import type { Browser, Page } from 'puppeteer-core';
import type { Config } from '../../../platform/config.ts';
import { newProfileFolder, removeProfile } from './profile-folder.ts';

export type PrinterSettings = Pick<Config, 'CHROMIUM_PATH' | 'CHROMIUM_NO_SANDBOX'>;

const PRINT_LIMIT_MS = 30_000;
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-component-update',
  '--font-render-hinting=none',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/** A page that runs no script and loads nothing that is not inside the document. */
async function sealedPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.setJavaScriptEnabled(false);
  await page.setRequestInterception(true);
  page.on('request', (request) => void request.abort('aborted').catch(() => {}));
  return page;
}

/** Prints HTML on one warm Chromium page, a document at a time. A browser that dies or hangs is replaced. */
export class Printer {
  readonly #settings: PrinterSettings;
  #page?: Promise<Page>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(settings: PrinterSettings) {
    this.#settings = settings;
  }

  async ready(): Promise<Page> {
    return (await this.#livePage()) ?? this.#inTurn(() => this.#openPage());
  }

  print(html: string): Promise<Uint8Array> {
    return this.#inTurn(async () => {
      const page = await this.#openPage();
      try {
        await page.setContent(html, { waitUntil: 'load' });
        return await page.pdf({ preferCSSPageSize: true, printBackground: true, tagged: false, waitForFonts: false });
      } catch (error) {
        await this.close();
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    const opening = this.#page;
    this.#page = undefined;
    await opening?.then((page) => page.browser().close()).catch(() => {});
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #livePage(): Promise<Page | undefined> {
    const page = await this.#page?.catch(() => undefined);
    return page?.browser().connected ? page : undefined;
  }

  async #openPage(): Promise<Page> {
    const page = await this.#livePage();
    if (page) return page;
    this.#page = this.#launch();
    return this.#page;
  }

  async #launch(): Promise<Page> {
    const { launch } = await import('puppeteer-core');
    const { CHROMIUM_PATH, CHROMIUM_NO_SANDBOX } = this.#settings;
    // Chromium refuses to start as root with its sandbox on.
    const hasSandbox = !CHROMIUM_NO_SANDBOX && process.getuid?.() !== 0;
    const folder = await newProfileFolder();
    const browser = await launch({
      userDataDir: folder,
      env: { ...process.env, TMPDIR: folder },
      executablePath: CHROMIUM_PATH,
      args: hasSandbox ? FLAGS : [...FLAGS, '--no-sandbox'],
      pipe: true,
      protocolTimeout: PRINT_LIMIT_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    }).catch(async (error: unknown) => {
      await removeProfile(folder);
      throw error;
    });
    browser.process()?.once('exit', () => void removeProfile(folder));
    const page = await sealedPage(browser);
    page.setDefaultTimeout(PRINT_LIMIT_MS);
    return page;
  }
}
