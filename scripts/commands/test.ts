import { randomInt } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { shareInstallation } from '../../test/support/installation.ts';
import { inRoot } from '../paths.ts';
import { setUp } from '../setup/set-up.ts';
import { installTestServers, MYSQL_SERVER } from '../setup/test-servers.ts';
import { runMocha, runPlaywright } from '../testing/runners.ts';
import { selectTests, type Selection } from '../testing/select.ts';
import { conclude, type Tally } from '../testing/tally.ts';
import { runChecks } from './check.ts';

async function runAgainstInstallation({ api, browser, options }: Selection): Promise<Tally[]> {
  const tallies: Tally[] = [];
  const started = await shareInstallation();
  try {
    if (api.length > 0) tallies.push(await runMocha(api, options));
    if (browser.length > 0) tallies.push(await runPlaywright(browser, options));
  } finally {
    await started?.stop();
  }
  if (started && tallies.some((tally) => tally.failed > 0)) {
    mkdirSync(inRoot('test-results'), { recursive: true });
    writeFileSync(inRoot('test-results/installation.log'), started.output());
    console.log('What the installation printed is in test-results/installation.log');
  }
  return tallies;
}

async function runTests(args: string[]): Promise<Tally[]> {
  const selection = selectTests(args, process.env.INIT_CWD ?? '');
  const { unit, api, browser, options } = selection;
  await setUp({ programs: 'tests', build: browser.length > 0 });
  if (api.length > 0) await installTestServers();
  if (process.env.TEST_MYSQL) await installTestServers([MYSQL_SERVER]);
  const tallies = unit.length > 0 ? [await runMocha(unit, options)] : [];
  if (api.length + browser.length > 0) tallies.push(...(await runAgainstInstallation(selection)));
  return tallies;
}

export async function test(args: string[]): Promise<number> {
  return conclude(await runTests(args));
}

/** Many more cases than a test run tries, and other ones each time unless FUZZ_FIRST says where to begin. */
export function fuzz(args: string[]): Promise<number> {
  process.env.FUZZ_EFFORT ||= '30';
  process.env.FUZZ_FIRST ||= String(randomInt(1e9));
  console.log(`FUZZ_FIRST=${process.env.FUZZ_FIRST} FUZZ_EFFORT=${process.env.FUZZ_EFFORT}`);
  return test([inRoot('test/fuzz'), ...args]);
}

export function limits(args: string[]): Promise<number> {
  process.env.SLOW_LIMITS = '1';
  return test([inRoot('test/limits'), ...args]);
}

export async function ci(): Promise<number> {
  return conclude([await runChecks(), ...(await runTests([]))]);
}
