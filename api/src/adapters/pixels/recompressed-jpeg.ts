import { readFile, writeFile } from 'node:fs/promises';
import { run, scratchFolder } from '../programs.ts';

/** The JPEG, byte for byte, that a JPEG XL stream was made from. */
export async function restoreJpeg(frame: Buffer): Promise<Buffer> {
  await using scratch = await scratchFolder();
  await writeFile(scratch.file('frame.jxl'), frame);
  await run('djxl', [scratch.file('frame.jxl'), scratch.file('frame.jpg'), '--num_threads=0']).catch(
    (cause: unknown) => {
      throw new Error('Its JPEG XL data cannot be decoded.', { cause });
    },
  );
  return await readFile(scratch.file('frame.jpg'));
}
