import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { WITH_OWN_MOUNTS } from '../../scripts/commands/faults.ts';
import { succeed } from '../support/commands.ts';

describe('the fault run, in short', () => {
  it('loses and doubles nothing when each part is killed and the disk is full', async function () {
    const [program, ...args] = WITH_OWN_MOUNTS;
    if (spawnSync(program, [...args, 'true']).status !== 0) this.skip();
    this.timeout(600_000);
    const output = await succeed(['faults', '--kills=5', '--fills=1', '--full-seconds=3']);
    for (const part of ['api', 'worker', 'orthanc', 'mariadb', 'chromium']) expect(output).to.include(`killed ${part}`);
    expect(output).to.include('The disk is full').and.include('Nothing was lost or doubled.');
  });
});
