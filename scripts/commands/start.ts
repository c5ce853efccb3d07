import { refuseUnfinishedRestore } from '../installation/restore-mark.ts';
import { readSettings, requireSharedParts } from '../installation/settings.ts';
import { prepareStack } from '../installation/stack.ts';
import { standardFolder } from '../paths.ts';
import { setUp } from '../setup/set-up.ts';

/** The handlers stay: npm passes a Ctrl-C on, so one key press arrives more than once. */
export function askedToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}

async function serve(standardDataDir: string, env: NodeJS.ProcessEnv): Promise<number> {
  const settings = readSettings(env, standardFolder(standardDataDir));
  requireSharedParts(env);
  refuseUnfinishedRestore(settings.dataDir);
  await setUp({ programs: 'product', build: true });
  // Everything written from here on is about patients.
  process.umask(0o077);
  // A closed terminal or pipe must not cut an orderly stop short.
  process.stdout.on('error', () => {});
  const stack = await prepareStack(settings, env, console.log);
  const stopRequest = askedToStop();
  try {
    await Promise.race([stack.start(), stopRequest]);
    await stopRequest;
    console.log('Stopping…');
  } finally {
    await stack.stop();
  }
  return 0;
}

export function start(): Promise<number> {
  return serve('data', process.env);
}

export function demo(): Promise<number> {
  // Painting the demo's images is long work, and not worth waiting for.
  return serve('data-demo', { SHUTDOWN_SECONDS: '1', ...process.env, DEMO: '1' });
}
