import { SecondFactor } from '@chordae/domain/entities/accounts.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import type { Store } from '../../../data/store.ts';
import type { Config } from '../../../platform/config.ts';
import type { Platform } from '../../../platform/feature.ts';
import { hashToken, unseal } from '../../../platform/secrets.ts';
import { endSignInsOf } from '../../../platform/identity/sign-ins.ts';
import { countCode } from '../throttles.ts';

const RECOVERY_CODES = 10;
// No letters that are mistaken for digits. Sixteen of them hold 79 bits, too many to find from a hash.
const LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789';

const bare = (code: string): string => code.replaceAll(/[\s-]/g, '').toLowerCase();
/** The factor's id is the salt. */
const hashCode = (factorId: string, code: string): string => hashToken(`${factorId} ${bare(code)}`);

/** Replaces a set-up that was never finished. */
export async function newSecret(
  store: Store,
  user: { id: string; email: string },
): Promise<{ secret: string; uri: string }> {
  const secret = new Secret({ size: 20 });
  const unfinished = await store.find(SecondFactor, { userId: user.id }, { lock: true });
  if (unfinished) await store.remove(SecondFactor, unfinished.id);
  await store.create(SecondFactor, { userId: user.id, sealedSecret: secret.base32 });
  return { secret: secret.base32, uri: new TOTP({ issuer: 'Chordae', label: user.email, secret }).toString() };
}

export async function newRecoveryCodes(store: Store, factorId: string): Promise<{ recoveryCodes: string[] }> {
  const group = (): string => Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join('');
  const recoveryCodes = Array.from({ length: RECOVERY_CODES }, () => Array.from({ length: 4 }, group).join('-'));
  await store.update(SecondFactor, factorId, { recoveryHashes: recoveryCodes.map((code) => hashCode(factorId, code)) });
  return { recoveryCodes };
}

/** Uses up the code if it is good, and answers the factor's id. */
async function spendCode(store: Store, config: Config, userId: string, token: string): Promise<string | undefined> {
  const factor = await store.find(SecondFactor, { userId }, { lock: true });
  if (!factor) return undefined;
  if (!/^\d{6}$/.test(token)) {
    const recoveryHashes = factor.recoveryHashes.filter((kept) => kept !== hashCode(factor.id, token));
    if (recoveryHashes.length === factor.recoveryHashes.length) return undefined;
    return (await store.update(SecondFactor, factor.id, { recoveryHashes })).id;
  }
  const totp = new TOTP({ secret: unseal(config, factor.sealedSecret) });
  const timestamp = Date.now();
  const drift = totp.validate({ token, timestamp, window: 1 });
  const step = drift === null ? 0 : totp.counter({ timestamp }) + drift;
  return step > factor.lastStep ? (await store.update(SecondFactor, factor.id, { lastStep: step })).id : undefined;
}

/** Does the work in the transaction that spends the code, which is an app's or a recovery code. */
export async function withCode<Result>(
  { config, system }: Platform,
  store: Store,
  { userId, code }: { userId: string; code: string },
  work: (elevated: Store, factorId: string) => Promise<Result>,
): Promise<Result> {
  const forgive = await countCode(userId);
  const done = await store.elevated().transaction(async (tx) => {
    const factorId = await spendCode(tx, config, userId, bare(code));
    return factorId === undefined ? undefined : { result: await work(tx, factorId) };
  });
  if (!done) {
    const about = { entity: User, row: { id: userId } };
    await system.audit({ eventType: 'SIGN_IN_FAILED', eventDetail: 'A wrong second-factor code', about });
    throw invalidField('code', 'The code is wrong, or has been used');
  }
  await forgive();
  return done.result;
}

/** The sign-ins that the factor vouched for go with it. */
export async function removeSecondFactor(store: Store, userId: string, keptSignInId?: string): Promise<void> {
  const factor = await store.find(SecondFactor, { userId }, { lock: true });
  if (factor) await store.remove(SecondFactor, factor.id);
  await store.update(User, userId, { secondFactorEnabled: false });
  await endSignInsOf(store, userId, keptSignInId);
}
