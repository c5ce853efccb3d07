import { randomInt } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { sharing, startInstallation } from '../../test/support/installation.ts';
import { inRoot } from '../paths.ts';
import { setUp } from '../setup/set-up.ts';
import { installTestServers, MYSQL_SERVER } from '../setup/test-servers.ts';
import { runMocha, runPlaywright } from '../testing/runners.ts';
import { selectTests } from '../testing/select.ts';
import { conclude, type Tally } from '../testing/tally.ts';
import { runChecks } from './check.ts';

/** Starts one for the tests, unless the environment names one that is running. */
async function withInstallation(name: string, runner: (env?: NodeJS.ProcessEnv) => Promise<Tally>): Promise<Tally> {
  if (process.env.TEST_DATA_DIR) return runner();
  const installation = await startInstallation();
  const tally = await runner(sharing(installation)).finally(() => installation.stop());
  if (tally.failed > 0) {
    const log = `test-results/${name}-installation.log`;
    mkdirSync(inRoot('test-results'), { recursive: true });
    writeFileSync(inRoot(log), installation.output());
    console.log(`What the installation printed is in ${log}`);
  }
  return tally;
}

async function runTests(args: string[]): Promise<Tally[]> {
  const { unit, api, browser, options } = selectTests(args, process.env.INIT_CWD ?? '');
  await setUp({ programs: 'tests', build: browser.length > 0 });
  if (api.length + browser.length > 0) await installTestServers();
  if (process.env.TEST_MYSQL) await installTestServers([MYSQL_SERVER]);

  async function inMocha(): Promise<Tally[]> {
    const tallies = unit.length > 0 ? [await runMocha(unit, options)] : [];
    if (api.length > 0) tallies.push(await withInstallation('api', (env) => runMocha(api, options, env)));
    return tallies;
  }
  async function inBrowser(): Promise<Tally[]> {
    return browser.length > 0 ? [await withInstallation('browser', (env) => runPlaywright(browser, options, env))] : [];
  }
  // Side by side, since each spends much of its time waiting.
  return (await Promise.all([inMocha(), inBrowser()])).flat();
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
