import { existsSync } from 'node:fs';
import { access, chmod, constants, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderInside } from '../../../platform/outbound/entered.ts';
import { LARGEST_ANSWER_BYTES, type AnswerFile, type Transport } from './transport.ts';

const causeOf = ({ code }: NodeJS.ErrnoException): string => `The folder cannot be written to (${code}).`;

async function answerFile(folder: string, name: string): Promise<AnswerFile[]> {
  const path = join(folder, name);
  // The client may rename or remove a file at any moment.
  const facts = await stat(path).catch(() => undefined);
  if (!facts || facts.size > LARGEST_ANSWER_BYTES) return [];
  const version = `${facts.size} ${facts.mtimeMs}`;
  return [{ name, version, read: () => readFile(path, 'utf8'), remove: () => rm(path, { force: true }) }];
}

/** A folder that a secure-messaging client watches, and one where it leaves acknowledgements. */
export function folderTransport(root: string, outName: string, ackName: string): Transport {
  const inOut = (name = ''): string => join(folderInside(root, outName), name);
  return {
    async send({ text, fileName }) {
      try {
        const draft = inOut(`.${fileName}.tmp`);
        // Never written through a link that someone left under this name.
        await rm(draft, { force: true });
        await writeFile(draft, text, { flush: true, flag: 'wx' });
        // The client runs as another user, of the folder's group.
        await chmod(draft, 0o660);
        await rename(draft, inOut(fileName));
        return { result: 'left' };
      } catch (error) {
        return { result: 'unreachable', reason: causeOf(error as NodeJS.ErrnoException) };
      }
    },
    obstacle: () => Promise.try(() => access(inOut(), constants.W_OK)).then(() => undefined, causeOf),
    async answerFiles() {
      const ackFolder = folderInside(root, ackName);
      const files = (await readdir(ackFolder, { withFileTypes: true })).filter((entry) => entry.isFile());
      return (await Promise.all(files.map(({ name }) => answerFile(ackFolder, name)))).flat();
    },
    isUncollected: async (fileName) => existsSync(inOut(fileName)),
  };
}
