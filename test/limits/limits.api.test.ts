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
  const limits = modules.flatMap((module) => Object.entries(module.limits(() => clinic)));
  const pids = () => ({ api: installation.pidOf('api'), orthanc: installation.pidOf('orthanc') });
  const megabytes = (measure: 'VmRSS' | 'VmHWM') =>
    Number(readFileSync(`/proc/${pids().api}/status`, 'utf8').split(`${measure}:`)[1].split('kB')[0]) / 1000;

  before(async () => {
    installation = await startCapped({ TRUST_PROXY: '1', CALLS_PER_MINUTE: '2000' });
    clinic = await createClinic({}, installation);
  });
  after(() => installation.stop());

  // A row answers for its own memory, and not for what those before it have left uncollected.
  afterEach(async function () {
    if (this.currentTest?.state === 'passed' && megabytes('VmRSS') < MOST_MEGABYTES / 2) return;
    await installation.stopPart('api');
    await installation.startPart('api');
  });

  it('are the rows of the table in the docs', () => {
    const rows = readFileSync(inRoot('docs/limits.md'), 'utf8').matchAll(/^\| (?!What |\*\*)(.+?) \|/gm);
    expect([...rows].map(([, what]) => what)).to.have.members(limits.map(([what]) => what));
  });

  for (const [what, { at, large, passes = /^20\d/, past, says, slow }] of limits) {
    if (slow && !process.env.SLOW_LIMITS) continue;
    it(what, async function () {
      if (slow) this.timeout(20 * 60_000);
      const before = pids();
      // Linux then counts the peak afresh.
      writeFileSync(`/proc/${before.api}/clear_refs`, '5');
      expect(wordsOf(await at(past)).slice(0, 2000), 'Just past it').to.match(says);
      if (process.env.SLOW_LIMITS) expect(wordsOf(await at(large)).slice(0, 2000), 'Below it').to.match(passes);
      expect(pids(), 'A part has crashed').to.eql(before);
      expect(megabytes('VmHWM'), 'The API’s peak memory in MB').to.be.below(MOST_MEGABYTES);
    });
  }
});
