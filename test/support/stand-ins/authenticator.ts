import { createHmac } from 'node:crypto';
import type { TestUser } from '../clinic.ts';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** An authenticator app's code, straight from RFC 6238 and RFC 4226, so that it shares nothing with the server's. */
export function codeOf(secret: string, atMs = Date.now()): string {
  const bits = secret.replaceAll(/./g, (letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0'));
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(atMs / 30_000)));
  const digest = createHmac('sha1', key).update(counter).digest();
  const number = digest.readUInt32BE(digest.readUInt8(19) & 0xf) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}

/** The code after the present one, which is still unused when the present one has just been spent. */
export const nextCodeOf = (secret: string) => codeOf(secret, Date.now() + 30_000);

export async function addSecondFactor({ api, password }: Pick<TestUser, 'api' | 'password'>) {
  const { secret } = await api.post('/api/account/second-factor/begin', { password });
  const code = codeOf(secret);
  const { recoveryCodes } = await api.post('/api/account/second-factor/confirm', { code });
  return { secret: secret as string, spentCode: code, recoveryCodes: recoveryCodes as string[] };
}
