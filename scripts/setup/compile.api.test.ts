import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempDisposableSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { createClinic, unique } from '../../test/support/clinic.ts';
import { withDatabase } from '../../test/support/database.ts';
import { eventually } from '../../test/support/eventually.ts';
import { freePortSettings, sharedInstallation } from '../../test/support/installation.ts';
import { CONFIRM, postReport, reportPath } from '../../test/support/reports.ts';
import { clipsOf, storescu, studyWithFiles } from '../../test/support/send-dicom.ts';
import { answers } from '../installation/answers.ts';
import { inRoot } from '../paths.ts';
import { spawnTied } from '../programs.ts';
import { compile } from './compile.ts';
import { setUp } from './set-up.ts';

describe('the compiled package, under a node_modules outside the checkout', () => {
  const home = mkdtempDisposableSync(join(tmpdir(), 'chordae-package-'));
  const folder = join(home.path, 'node_modules/chordae');
  const chordae = join(folder, 'dist/scripts/run.js');

  before(async () => {
    await setUp({ build: true });
    compile(join(folder, 'dist'));
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    for (const name of Object.keys(manifest.dependencies)) {
      mkdirSync(join(folder, 'node_modules', name, '..'), { recursive: true });
      symlinkSync(inRoot('node_modules', name), join(folder, 'node_modules', name));
    }
  });
  after(() => home.remove());

  it('imports only the dependencies of the root package.json', () => {
    const IMPORTED = /^import [^;']*'((?:@[\w-]+\/)?\w[\w.:-]*)[^']*'|\bimport\('((?:@[\w-]+\/)?\w[\w.:-]*)/gm;
    const imported = globSync(join(folder, 'dist/{api,domain,phantom,scripts}/**/*.js')).flatMap((path) =>
      [...readFileSync(path, 'utf8').matchAll(IMPORTED)].map(([, named, loaded]) => named ?? loaded),
    );
    const packages = [...new Set(imported)].filter((name) => !isBuiltin(name));
    expect(packages).to.include('koa');
    expect(packages.filter((name) => !(name in manifest.dependencies))).to.eql([]);
  });

  it("offers an operator's commands, and no others", () => {
    expect(String(execFileSync(chordae, ['--help'])))
      .to.match(/start, demo/)
      .and.not.match(/bench/);
    expect(spawnSync(chordae, ['test']).status).to.equal(1);
  });

  it('takes a study in and signs its report', async () => {
    const shared = sharedInstallation();
    const ports = await freePortSettings();
    const DATABASE_URL = withDatabase(shared.databaseUrl, `package_${unique()}`);
    const env = { ...process.env, ...ports, HOME: home.path, DATA_DIR: '', DATABASE_URL };
    const child = spawnTied([chordae, 'start'], { env, cwd: home.path, stdio: ['ignore', 'ignore', 'inherit'] });
    const ended = once(child, 'exit');
    try {
      const installation = { ...shared, url: `http://127.0.0.1:${ports.PORT}`, dicomPort: Number(ports.DICOM_PORT) };
      await eventually(async () => expect(await answers(`${installation.url}/api/health`)).to.equal(true));
      const {
        site,
        doctor: { api },
      } = await createClinic({}, installation);
      const { files, studyInstanceUid } = await makeStudy({
        size: 'tiny',
        protocol: ['a4c'],
        referrer: 'Referrer^Robin',
      });
      await storescu(installation, site.aETitle, files);
      const { id } = await studyWithFiles(api, studyInstanceUid, files.length);
      expect((await api.send('GET', (await clipsOf(api, id))[0].thumbnail)).status).to.equal(200);
      await eventually(async () => expect((await postReport(api, id, CONFIRM, 'Normal study.')).status).to.equal(200));
      expect(String((await api.get(`${reportPath(id)}.pdf`)).subarray(0, 4))).to.equal('%PDF');
      expect(String(await api.get('/patientdashboard'))).to.include('<script');
      expect(globSync(join(home.path, '.local/share/chordae/data/documents/*/*'))).to.have.length(2);
    } finally {
      child.kill('SIGTERM');
      await ended;
    }
  });
});
