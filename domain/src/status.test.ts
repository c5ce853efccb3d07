import { expect } from 'chai';
import { concernsOf, type Facts } from './status.ts';

const at = '2026-03-10T12:00:00.000Z';
const process = (fields = {}): any => ({
  name: 'one:8080',
  role: null,
  lastHeard: at,
  partsDown: [],
  freeBytes: 50e9,
  totalBytes: 100e9,
  ...fields,
});
const backup = (taken: string) => ({ taken, tried: taken, folder: '/backups', problem: null });
const WELL: Facts = {
  at,
  installed: '2026-01-01T00:00:00.000Z',
  parts: { database: 'up', orthanc: 'up' },
  processes: [process()],
  jobs: [{ kind: 'sendMail', running: 1, waiting: 40, overdue: 0, failed: 0 }],
  backup: backup('2026-03-09T00:00:00.000Z'),
  backupHours: 36,
  undelivered: { count: 0, latest: [] },
  quietSenders: [],
};
const said = (facts: Partial<Facts>) => concernsOf({ ...WELL, ...facts }).map(({ text }) => text);

describe('what needs attention', () => {
  it('is nothing in a busy installation whose backup is just 36 hours old', () => expect(said({})).to.eql([]));

  it('is a backup that is older, or none after the first 36 hours, unless that is turned off', () => {
    expect(said({ backup: backup('2026-03-08T23:00:00.000Z') })).to.eql(['The last backup is 37 hours old.']);
    expect(said({ backup: null })).to.eql(['There is no backup.']);
    expect(said({ backup: null, installed: '2026-03-10T00:00:00.000Z' })).to.eql([]);
    expect(said({ backup: null, backupHours: 0 })).to.eql([]);
  });

  it('is a disk with under a tenth left, unless that is over 100 GB', () => {
    expect(said({ processes: [process({ freeBytes: 9e9 })] })).to.eql(['The disk at one:8080 has 9.00 GB left.']);
    expect(said({ processes: [process({ freeBytes: 101e9, totalBytes: 8000e9 })] })).to.eql([]);
  });

  it('is a part that any process misses, a silent process, and having no worker', () => {
    const worker = process({ name: 'two:8080', role: 'worker', lastHeard: '2026-03-10T11:55:00.000Z' });
    expect(said({ processes: [process({ role: 'api', partsDown: ['orthanc'] }), worker] })).to.eql([
      'Image store is not answering.',
      'The process at two:8080 has been silent for 5 minutes.',
      'No worker is running, so no image is taken in and no report is sent.',
    ]);
  });
});
