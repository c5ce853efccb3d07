import { Failure } from '../failure.ts';
import { lockFolder } from '../lock.ts';
import { IS_PACKAGE, ROOT } from '../paths.ts';
import { runOrFail } from '../programs.ts';
import { installSystemPackages, type Purpose } from './system-packages.ts';
import { runWhenChanged, type Step } from './when-changed.ts';

const LONGEST_SET_UP_SECONDS = 1800;
const SHARED_SOURCES = ['ui/**', 'domain/**', 'templates/**', 'package-lock.json'];

/** During `npm install --global` of a git address, npm passes its own options down. */
const IN_THIS_FOLDER = { npm_config_global: 'false', npm_config_dry_run: 'false' };

const npmPackages: Step = {
  inputs: ['package-lock.json'],
  stamp: 'node_modules/.inputs-hash',
  async run() {
    console.log('Installing npm packages, which can take a few minutes…');
    await runOrFail(
      ['npm', 'install', '--no-save', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
      IN_THIS_FOLDER,
    );
  },
};

function buildStep(name: string, script: string, sources: string): Step {
  return {
    inputs: [sources, ...SHARED_SOURCES],
    stamp: `build/${name}/.inputs-hash`,
    async run() {
      console.log(`Building the ${name}…`);
      await runOrFail(['node', script]);
    },
  };
}

const builds = [
  buildStep('portal', 'portal/build.ts', '{portal,viewer-extensions}/**'),
  buildStep('viewer', 'viewer-extensions/host/build.ts', 'viewer-extensions/**'),
];

/** Two installations may start at once from one checkout: one sets up, and the other finds it done. */
function lockCheckout(): Disposable {
  const free = lockFolder(ROOT, 1);
  if (free) return free;
  console.log('Waiting for another Chordae command to finish setting up…');
  const freed = lockFolder(ROOT, LONGEST_SET_UP_SECONDS);
  if (!freed) throw new Failure('Another Chordae command is still setting up this folder.');
  return freed;
}

/** Installs and builds whatever is missing or out of date. */
export async function setUp(needs: { programs?: Purpose; build?: boolean }): Promise<void> {
  if (IS_PACKAGE) return needs.programs && installSystemPackages(needs.programs);
  using _lock = lockCheckout();
  if (needs.programs) await installSystemPackages(needs.programs);
  for (const step of [npmPackages, ...(needs.build ? builds : [])]) await runWhenChanged(ROOT, step);
}
