import { Job } from '@chordae/domain/entities/platform.ts';
import { expect } from 'chai';
import { unique } from '../../../../test/support/clinic.ts';
import { withDatabase } from '../../../../test/support/database.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { freePortSettings, sharedInstallation } from '../../../../test/support/installation.ts';
import type { Store } from '../../data/store.ts';
import { readConfig } from '../config.ts';
import type { Stop } from '../feature.ts';
import { defineJob } from '../job.ts';
import { startServer } from '../server.ts';

describe('the job queue, with two workers on one database', () => {
  const runs: string[] = [];
  const job = defineJob<{ name: string; failures?: number; isDiskFull?: true }>({
    kind: 'test',
    maxAttempts: 2,
    async run({ name, failures = 0, isDiskFull }, { attempt }) {
      runs.push(name);
      if (isDiskFull && runs.length < 3) throw new Error('ENOSPC: no space left on device, write');
      if (attempt <= failures) throw new Error('Not yet');
    },
  });
  const stops: Stop[] = [];
  let store: Store;

  before(async () => {
    const unused = { DATA_DIR: '-', ORTHANC_URL: '-', ORTHANC_USER: '-', ORTHANC_PASSWORD: '-', CHROMIUM_PATH: '-' };
    const shared = {
      ...unused,
      DATABASE_URL: withDatabase(sharedInstallation().databaseUrl, `jobs_${unique()}`),
      SECRET_KEY: '0'.repeat(64),
      LOG_LEVEL: 'error',
    };
    for (const _ of [1, 2]) {
      const config = readConfig({ ...shared, ...(await freePortSettings()) });
      stops.push(await startServer(config, [{ jobs: [job], start: ({ system }) => void (store = system) }]));
    }
  });
  after(() => Promise.all(stops.map(async (stop) => stop())));
  beforeEach(() => void runs.splice(0));
  const drained = () => eventually(async () => expect(await store.count(Job, { status: 'WAITING' })).to.equal(0));

  it('runs each job exactly once', async () => {
    const names = Array.from({ length: 60 }, (_, index) => String(index));
    await store.transaction(async (tx) => {
      for (const name of names) await tx.enqueue(job, { name });
    });
    await drained();
    expect(runs).to.have.members(names);
  });

  it('never runs the job of a transaction that failed', async () => {
    const failing = store.transaction(async (tx) => {
      await tx.enqueue(job, { name: 'rolled back' });
      throw new Error('Failed after all');
    });
    await failing.catch(() => {});
    await drained();
    expect(runs).to.deep.equal([]);
  });

  it('holds a job behind an earlier one of its key through a retry, and no other', async () => {
    await store.transaction(async (tx) => {
      await tx.enqueue(job, { name: 'original', failures: 1 }, { orderKey: 'a' });
      await tx.enqueue(job, { name: 'correction' }, { orderKey: 'a' });
      await tx.enqueue(job, { name: 'other' }, { orderKey: 'b' });
    });
    await drained();
    expect(runs.filter((name) => name !== 'other')).to.deep.equal(['original', 'original', 'correction']);
    expect(runs.at(-1)).to.equal('correction');
  });

  it('spends no attempt on a full disk', async () => {
    await store.enqueue(job, { name: 'cramped', isDiskFull: true });
    await eventually(async () => {
      // In place of waiting out each delay.
      for (const id of await store.ids(Job, { where: { running: false } }))
        await store.update(Job, id, { runAt: new Date().toISOString() });
      expect(await store.count(Job)).to.equal(0);
    });
    expect(runs).to.have.length.of.at.least(3);
  });

  it('keeps a job that used up its attempts, with the cause', async () => {
    await store.enqueue(job, { name: 'hopeless', failures: 9 });
    await drained();
    expect(await store.find(Job, { status: 'FAILED' })).to.include({ attempts: 2, lastError: 'Error: Not yet' });
  });
});
