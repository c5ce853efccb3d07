import { setTimeout as pause } from 'node:timers/promises';
import { answers } from '../../scripts/installation/answers.ts';
import { eventually } from '../support/eventually.ts';
import { childrenOf, commandOf } from '../support/launcher.ts';
import type { Dice } from './dice.ts';
import type { SmallDisk } from './small-disk.ts';
import type { SplitInstallation } from './split-installation.ts';

const VICTIMS = ['api', 'worker', 'orthanc', 'mariadb', 'chromium'] as const;
export type Victim = (typeof VICTIMS)[number];

const RECOVERY_LIMIT_MS = 180_000;

/** Only a process that this installation started. Throws while there is none. */
function kill({ worker, pidOf }: SplitInstallation, victim: Victim) {
  const printer = () => worker.pid && childrenOf(worker.pid).find((child) => /chromium/.test(commandOf(child)));
  const pid = victim === 'chromium' ? printer() : victim === 'worker' ? worker.pid : pidOf(victim);
  if (!pid) throw new Error(`No ${victim} is running to be killed`);
  process.kill(pid, 'SIGKILL');
}

export function recovery({ url, workerUrl }: SplitInstallation) {
  return eventually(async () => {
    if ((await answers(`${url}/api/health`)) && (await answers(`${workerUrl}/api/health`))) return;
    await pause(200);
    throw new Error('The installation did not recover by itself');
  }, RECOVERY_LIMIT_MS);
}

export interface Plan {
  kills: number;
  fills: number;
  fullMs: number;
}

/** Kills each part equally often, in a random order. Every second time that the disk is full, one is killed then. */
export async function strike(installation: SplitInstallation, disk: SmallDisk, plan: Plan, luck: Dice) {
  const victims = luck.shuffled(Array.from({ length: plan.kills }, (_, index) => VICTIMS[index % VICTIMS.length]));
  const fullAt = Array.from({ length: plan.fills }, (_, index) =>
    Math.floor((plan.kills * (index + 0.5)) / plan.fills),
  );
  for (const [index, victim] of victims.entries()) {
    const blow = async () => {
      await pause(luck.upTo(2000));
      await eventually(() => kill(installation, victim), RECOVERY_LIMIT_MS);
      console.log(`${index + 1} of ${plan.kills}: killed ${victim}`);
    };
    const fill = fullAt.indexOf(index);
    if (fill % 2 !== 1) await blow();
    if (fill >= 0) {
      await recovery(installation);
      console.log('The disk is full');
      await disk.fullDuring(async () => {
        if (fill % 2 === 1) await blow();
        await pause(plan.fullMs);
      });
      console.log('The disk has room again');
    }
    // Otherwise the next blow falls during the recovery.
    if (luck.chance(0.75)) await pause(300).then(() => recovery(installation));
  }
}
