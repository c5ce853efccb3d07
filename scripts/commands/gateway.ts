import { readGatewaySettings } from '../gateway/settings.ts';
import { setUp } from '../setup/set-up.ts';
import { askedToStop } from './start.ts';

export async function gateway(): Promise<number> {
  const settings = readGatewaySettings(process.env);
  await setUp({ programs: 'gateway' });
  // Everything written from here on is about patients.
  process.umask(0o077);
  process.stdout.on('error', () => {});
  const stopRequest = askedToStop();
  const stop = await (await import('../gateway/agent.ts')).startGateway(settings, console.log);
  await stopRequest;
  await stop();
  return 0;
}
