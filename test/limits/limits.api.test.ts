import { expect } from 'chai';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/paths.ts';
import { createClinic, type Clinic } from '../support/clinic.ts';
import type { OwnInstallation } from '../support/installation.ts';
import { startCapped, wordsOf, type Limits } from './limit.ts';

const MOST_MEGABYTES = 1500;

const CASES = join(import.meta.dirname, 'cases');
const modules: { limits: Limits }[] = await Promise.all(readdirSync(CASES).map((name) => import(join(CASES, name))));

describe('the limits, with the memory capped', () => {
  let installation: OwnInstallation;
  let clinic: Clinic;
  let pid: number | undefined;
  let orthancPid: number | undefined;
  const limits = modules.flatMap((module) => Object.entries(module.limits(() => clinic)));

  before(async () => {
    installation = await startCapped({ TRUST_PROXY: '1', CALLS_PER_MINUTE: '2000' });
    [clinic, pid] = [await createClinic({}, installation), installation.pidOf('api')];
    orthancPid = installation.pidOf('orthanc');
  });
  after(() => installation.stop());

  function expectUnharmed() {
    expect(installation.pidOf('api'), 'The API has crashed').to.equal(pid);
    expect(installation.pidOf('orthanc'), 'Orthanc has crashed').to.equal(orthancPid);
    const [, peak] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
    expect(Number(peak) / 1000, 'Its peak memory in MB').to.be.below(MOST_MEGABYTES);
  }

  it('are the rows of the table in the docs', () => {
    const rows = readFileSync(inRoot('docs/limits.md'), 'utf8').matchAll(/^\| (?!What |\*\*)(.+?) \|/gm);
    expect([...rows].map(([, what]) => what)).to.have.members(limits.map(([what]) => what));
  });

  for (const [what, { at, large, passes = /^20\d/, past, says, slow }] of limits) {
    if (slow && !process.env.SLOW_LIMITS) continue;
    it(what, async function () {
      if (slow) this.timeout(20 * 60_000);
      // Linux then counts the peak afresh.
      writeFileSync(`/proc/${pid}/clear_refs`, '5');
      expect(wordsOf(await at(past)).slice(0, 2000), 'Just past it').to.match(says);
      if (process.env.SLOW_LIMITS) expect(wordsOf(await at(large)).slice(0, 2000), 'Below it').to.match(passes);
      expectUnharmed();
    });
  }
});
