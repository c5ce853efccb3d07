import { expect } from 'chai';
import { globSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import release from '../../api/package.json' with { type: 'json' };
import { ApiClient } from '../support/api-client.ts';
import { succeed } from '../support/commands.ts';
import { startInstallation } from '../support/installation.ts';
import { answersAt } from '../support/working-day.ts';

const versions = globSync('*/answers.json', { cwd: import.meta.dirname }).map(dirname);

describe("each release's data", () => {
  it('includes that of this release (run `npm run fixture`)', () => expect(versions).to.include(release.version));

  for (const version of versions) {
    it(`opens whole: ${version}`, async () => {
      const folder = join(import.meta.dirname, version);
      const { admin, answers } = JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8'));
      using data = mkdtempDisposableSync(join(tmpdir(), 'chordae-release-'));
      const env = { DATA_DIR: data.path };
      await succeed(['restore', join(folder, 'backup')], env);
      const installation = await startInstallation({ env, admin: false });
      try {
        const api = await ApiClient.signIn(installation.url, admin);
        const [found, verified] = await Promise.all([answersAt(api, Object.keys(answers)), succeed(['verify'], env)]);
        // A later release may add fields, but may lose or change none.
        for (const [path, recorded] of Object.entries(answers)) expect(found[path], path).to.containSubset(recorded);
        expect(verified).to.include('Read 4 DICOM files');
      } finally {
        await installation.stop();
      }
    });
  }
});
