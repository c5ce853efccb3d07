// Tries one target's cases. It is a process of its own, so that a crash or a hang names its case and ends nothing else.
import { writeFileSync, writeSync } from 'node:fs';
import { Dice } from './mutate.ts';
import { EFFORT, FIRST_CASE, type Target } from './target.ts';

export interface Trial {
  number: number;
  outcome: 'begun' | 'read' | 'refused';
}

const MOST_CPU_SECONDS = 10;
const MOST_MEGABYTES = 1000;

const [name, inputPath = '', from] = process.argv.slice(2);
const { target }: { target: Target } = await import(`./targets/${name}.ts`);
const tell = (trial: Trial): number => writeSync(3, `${JSON.stringify(trial)}\n`);

for (let number = Number(from); number < FIRST_CASE + target.cases * EFFORT; number++) {
  const input = target.make(new Dice(number));
  writeFileSync(inputPath, input);
  tell({ number, outcome: 'begun' });
  const before = process.cpuUsage();
  const outcome = await Promise.try(target.read, input).then(
    () => 'read' as const,
    (error: unknown) => {
      if (error instanceof Error && target.isRefusal(error)) return 'refused' as const;
      throw new Error((error as Error).stack ?? String(error));
    },
  );
  const [seconds, megabytes] = [process.cpuUsage(before).user / 1e6, process.resourceUsage().maxRSS / 1000];
  if (seconds > MOST_CPU_SECONDS || megabytes > MOST_MEGABYTES)
    throw new Error(`It took ${seconds} s and ${megabytes} MB`);
  tell({ number, outcome });
}
