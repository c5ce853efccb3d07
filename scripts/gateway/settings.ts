import { Failure } from '../failure.ts';
import { readSettings, type Settings } from '../installation/settings.ts';
import { standardFolder } from '../paths.ts';

export interface GatewaySettings extends Settings {
  serverUrl: string;
  token: string;
  aeTitle: string;
  heartbeatMs: number;
}

export function readGatewaySettings(env: NodeJS.ProcessEnv): GatewaySettings {
  const url = URL.parse(env.SERVER_URL?.trim() ?? '');
  const isOnThisMachine = url?.protocol === 'http:' && ['127.0.0.1', 'localhost', '[::1]'].includes(url.hostname);
  if (!url || !(url.protocol === 'https:' || isOnThisMachine))
    throw new Failure('Set SERVER_URL to the address of Chordae, beginning with https://.');
  const token = env.DEVICE_TOKEN?.trim() ?? '';
  if (!/^[\w-]+$/.test(token)) throw new Failure('Set DEVICE_TOKEN to the token that the Device Dashboard issued.');
  const aeTitle = env.AE_TITLE?.trim() || 'CHORDAE';
  if (!/^[\w .-]{1,16}$/.test(aeTitle)) throw new Failure('AE_TITLE takes up to 16 letters, digits, _, - and spaces.');
  const seconds = Number(env.HEARTBEAT_SECONDS || 30);
  if (!(seconds > 0 && seconds <= 45)) throw new Failure('HEARTBEAT_SECONDS must be a number above 0, and at most 45.');
  const settings = readSettings(env, standardFolder('data-gateway'));
  return { ...settings, serverUrl: url.origin, token, aeTitle, heartbeatMs: seconds * 1000 };
}
