import { BESIDE_ORTHANC, FEATURES } from './features/all.ts';
import { publicAddress, readConfig, SettingsError } from './platform/config.ts';
import { answersCalls } from './platform/processes/roles.ts';
import { startServer } from './platform/server.ts';

/** EX_CONFIG: tells whatever supervises this process that a restart will not help. */
const BAD_SETTINGS = 78;
/** After the wait for requests and jobs. */
const TIDYING_MS = 4000;

try {
  const config = readConfig(process.env);
  const stop = await startServer(config, config.ROLE === 'orthanc' ? BESIDE_ORTHANC : FEATURES);
  console.log(
    answersCalls(config) ? `Chordae is ready at ${publicAddress(config)}` : `Chordae's ${config.ROLE} process is ready`,
  );

  const signalled = Promise.withResolvers<unknown>();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, signalled.resolve);
  await signalled.promise;
  // A job that is cut off runs again at the next start.
  setTimeout(() => process.exit(0), config.SHUTDOWN_SECONDS * 1000 + TIDYING_MS);
  await stop();
  process.exit(0);
} catch (error) {
  if (!(error instanceof SettingsError)) throw error;
  console.error(error.message);
  process.exit(BAD_SETTINGS);
}
