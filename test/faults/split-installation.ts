import { Part } from '../../scripts/installation/part.ts';
import { freePort } from '../../scripts/installation/ports.ts';
import { localUrl } from '../../scripts/installation/settings.ts';
import { api } from '../../scripts/installation/stack.ts';
import { startInstallation } from '../support/installation.ts';

export type SplitInstallation = Awaited<ReturnType<typeof startSplitInstallation>>;

/** An installation on one disk whose worker is a process of its own. */
export async function startSplitInstallation(env: NodeJS.ProcessEnv) {
  const installation = await startInstallation({ env: { ...env, ROLE: 'api' } });
  const settings = { ...installation, host: '127.0.0.1', port: await freePort() };
  const lines: string[] = [];
  const worker = new Part(api(settings, installation, { ...process.env, ...env, ROLE: 'worker' }), (line) =>
    lines.push(line),
  );
  await worker.start();
  return { ...installation, worker, workerUrl: localUrl(settings), workerOutput: () => lines.join('\n') };
}
