// Writes this release's fixture: the backup of a small installation, and what its API answered.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import release from '../../api/package.json' with { type: 'json' };
import { createClinic } from '../support/clinic.ts';
import { succeed } from '../support/commands.ts';
import { startInstallation } from '../support/installation.ts';
import { answersAt, workingDay } from '../support/working-day.ts';

const folder = join(import.meta.dirname, release.version);
const installation = await startInstallation();
try {
  const clinic = await createClinic({}, installation);
  // The tests of later years sign in with the password alone.
  const { id } = await clinic.admin.get('/api/account/me');
  await clinic.admin.put(`/api/entity/UserEntity/${id}`, { secondFactorDue: null });
  const answers = await answersAt(clinic.admin, (await workingDay(clinic)).paths);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  await succeed(['backup', join(folder, 'backup')], { DATA_DIR: installation.dataDir });
  writeFileSync(join(folder, 'answers.json'), JSON.stringify({ admin: installation.admin, answers }));
  console.log(`Wrote ${folder}`);
} finally {
  await installation.stop();
}
process.exit(0);
