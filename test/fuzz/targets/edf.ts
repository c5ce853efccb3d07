import { EdfFile } from '@chordae/api/adapters/edf/edf-file.ts';
import { survey } from '@chordae/api/adapters/edf/survey-thread.ts';
import { scratchFolder } from '@chordae/api/adapters/programs.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { makeEdf } from '@chordae/phantom/ecg/edf.ts';
import { writeFile } from 'node:fs/promises';
import { mutated, NUMBERS, type Dice } from '../mutate.ts';
import { requireFinite, type Target } from '../target.ts';

const events = [{ at: 2.5, text: 'Button' }];
const seeds = [undefined, [{ at: 4, seconds: 2 }]].map((gaps) =>
  makeEdf({ seconds: 12, leads: ['II'], samplesPerSecond: 50, events, gaps }),
);

/** Most of the header's numbers take eight characters, on a multiple of four. */
function withOddField(dice: Dice, seed: Buffer): Buffer {
  const [file, at] = [Buffer.from(seed), dice.pick([168, 176, 184, 236, 244, 252, 688, 696, 448 + 8 * dice.below(10)])];
  file.write(String(dice.pick([...NUMBERS, '9e99', '1e-99', '.001', '99999'])).padEnd(8), at, at === 252 ? 4 : 8);
  return file;
}

export const target: Target = {
  cases: 100,
  make: (dice) =>
    dice.below(2)
      ? dice.repeat(dice.pick(seeds), (seed) => withOddField(dice, seed))
      : mutated(dice, dice.pick(seeds), ['\x14', '\x15', '+', '-1', 'EDF+D', 'EDF Annotations']),
  async read(bytes) {
    await using scratch = await scratchFolder();
    await writeFile(scratch.file('edf'), bytes);
    await using file = await EdfFile.open(scratch.file('edf'));
    requireFinite([file.header, await file.traces(file.header.channels, 0, 10), await survey(scratch.file('edf'))]);
  },
  // A thread sends its refusal's status as the cause.
  isRefusal: (error) => error instanceof ApiError || (error.cause as ApiError | undefined)?.status === 400,
};
