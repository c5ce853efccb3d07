// Nothing that this file imports statically may need an npm package: they may not be installed yet.
import { dirname } from 'node:path';
import manifest from '../api/package.json' with { type: 'json' };
import { Failure } from './failure.ts';
import { IS_PACKAGE } from './paths.ts';

type Command = (args: string[]) => Promise<number>;

const commands: Record<string, () => Promise<Command>> = {
  start: async () => (await import('./commands/start.ts')).start,
  demo: async () => (await import('./commands/start.ts')).demo,
  gateway: async () => (await import('./commands/gateway.ts')).gateway,
  backup: async () => (await import('./commands/backup.ts')).backup,
  restore: async () => (await import('./commands/backup.ts')).restore,
  verify: async () => (await import('./commands/backup.ts')).verify,
  audit: async () => (await import('./commands/backup.ts')).audit,
  'replace-key': async () => (await import('./commands/backup.ts')).replaceKey,
  test: async () => (await import('./commands/test.ts')).test,
  ci: async () => (await import('./commands/test.ts')).ci,
  faults: async () => (await import('./commands/faults.ts')).faults,
  fixture: async () => (await import('./commands/fixture.ts')).fixture,
  fuzz: async () => (await import('./commands/test.ts')).fuzz,
  limits: async () => (await import('./commands/test.ts')).limits,
  check: async () => (await import('./commands/check.ts')).check,
  bench: async () => (await import('./commands/bench.ts')).bench,
  migration: async () => (await import('./commands/migration.ts')).migration,
  settings: async () => (await import('./commands/settings.ts')).settings,
  package: async () => (await import('./commands/package.ts')).buildPackage,
};

const FOR_A_CHECKOUT = [
  'test',
  'ci',
  'faults',
  'fixture',
  'fuzz',
  'limits',
  'check',
  'bench',
  'migration',
  'settings',
  'package',
];
if (IS_PACKAGE) for (const name of FOR_A_CHECKOUT) delete commands[name];

// Children must find this Node and its npm first; Debian keeps Orthanc and mariadbd off a user's PATH.
process.env.PATH = `${dirname(process.execPath)}:${process.env.PATH}:/usr/sbin`;

const [name = '', ...args] = process.argv.slice(2);
const usage = `Choose a command: ${Object.keys(commands).join(', ')}. Settings are environment variables.`;
if (name === '--help' || name === '--version') {
  console.log(name === '--help' ? usage : manifest.version);
  process.exit(0);
}
try {
  const load = Object.hasOwn(commands, name) && commands[name];
  if (!load) throw new Failure(usage);
  const command = await load();
  process.exit(await command(args));
} catch (error) {
  const isDenied = error instanceof Error && 'code' in error && error.code === 'EACCES';
  console.error(error instanceof Failure || isDenied ? error.message : error);
  process.exit(1);
}
