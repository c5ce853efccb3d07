import { hash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { AGREEMENT_PATH } from '@chordae/domain/shares.ts';
import { fileStore } from '../../api/src/adapters/file-store/file-store.ts';
import type { Config } from '../../api/src/platform/config.ts';
import { Failure } from '../failure.ts';
import type { Copied, Entry } from './manifest.ts';
import type { Pool } from './pool.ts';

export const KEY_FILE = 'secret.key';
export const AGREEMENT_FILE = AGREEMENT_PATH.slice(1);

/** Copied in another way, or made again when missing. Whatever else is in the data folder is kept. */
const LEFT_OUT =
  /^(mariadb(-\w+)?|orthanc|documents|derived|copies|uploads|unfinished|worklists|phantom|demo-pacs|logs|run|tmp|lost\+found)$/;

/** The key, the exchange and analysis folders, and what an operator has put in the data folder. */
export async function copyOwnFiles(pool: Pool, config: Config): Promise<Copied[]> {
  const entries = new Map<string, Entry>();
  const problems: Copied[] = [];
  /** Other programs take files away at any moment, and one that they leave unreadable must not cost the whole backup. */
  const passOver =
    (path: string) =>
    ({ code }: NodeJS.ErrnoException): undefined => {
      if (code !== 'ENOENT') problems.push({ problem: `${join(config.DATA_DIR, path)} cannot be read (${code}).` });
    };
  async function keep(path: string, mode: number, content: Buffer): Promise<void> {
    const chunk = hash('sha256', content);
    if (!pool.has('chunks', chunk)) await pool.put('chunks', chunk, [content]);
    entries.set(path, { path, mode, chunk });
  }
  async function walk(folder: string): Promise<void> {
    for (const name of (await readdir(join(config.DATA_DIR, folder)).catch(passOver(folder))) ?? []) {
      const [path, whole] = [join(folder, name), join(config.DATA_DIR, folder, name)];
      const found = LEFT_OUT.test(path) ? undefined : await stat(whole).catch(passOver(path));
      const mode = (found?.mode ?? 0) & 0o7777;
      const content = found?.isFile() && (await readFile(whole).catch(passOver(path)));
      if (content) await keep(path, mode, content);
      if (!found?.isDirectory()) continue;
      entries.set(path, { path, mode });
      await walk(path);
    }
  }
  await walk('');
  const agreement = await fileStore({ config }).open(AGREEMENT_FILE);
  if (agreement) await keep(AGREEMENT_FILE, 0o600, await buffer(agreement.body));
  if (config.SECRET_KEY) await keep(KEY_FILE, 0o600, Buffer.from(config.SECRET_KEY, 'hex'));
  if (!entries.has(KEY_FILE)) throw new Failure(`There is no ${KEY_FILE} in ${config.DATA_DIR}, and no SECRET_KEY.`);
  return [...Array.from(entries.values(), (entry) => ({ entry })), ...problems];
}
