import { setFlagsFromString } from 'node:v8';
import { BESIDE_ORTHANC, FEATURES } from './features/all.ts';
import { publicAddress, readConfig, SettingsError } from './platform/config.ts';
import { answersCalls } from './platform/processes/roles.ts';
import { startServer } from './platform/server.ts';

/** EX_CONFIG: tells whatever supervises this process that a restart will not help. */
const BAD_SETTINGS = 78;
/** After the wait for requests and jobs. */
const TIDYING_MS = 4000;

// Otherwise every 64 MB of images that passes through has the whole heap collected, which costs more than passing it.
setFlagsFromString('--external-memory-accounted-in-global-limit');
// That limit is then all that bounds the buffers which wait to be freed.
setFlagsFromString('--heap-growing-percent=50');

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
