import { passwordProblem } from '@chordae/domain/access/password.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { hash, verify } from 'argon2';
import type { Context } from 'koa';
import Type from 'typebox';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import type { Config } from '../../platform/config.ts';
import type { Platform } from '../../platform/feature.ts';
import { signInIn } from '../../platform/identity/sign-ins.ts';
import { countPassword } from './throttles.ts';

// OWASP's Argon2id setting.
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

const LOOKS_LIKE: Record<string, string> = { '@': 'a', $: 's', 0: 'o', 1: 'i', 3: 'e' };

/** An address, a password or a token as a caller typed it. */
export const Typed = Type.String({ maxLength: 255 });

export const hashPassword = (password: string): Promise<string> => hash(password.normalize(), COST);

/** Takes as long for an account that does not exist, so the answer's timing tells nothing. */
export async function isPassword(storedHash: string | null | undefined, password: string): Promise<boolean> {
  if (storedHash) return verify(storedHash, password.normalize());
  await hash(password, COST);
  return false;
}

/** For what a passer-by at a signed-in computer must not be able to do. */
export async function demandPassword(platform: Platform, ctx: Context, field: string, password: string): Promise<void> {
  const { user } = signInIn(ctx);
  const forgive = await countPassword(ctx.ip, user.email, { isSignedIn: true });
  if (await isPassword(user.password, password)) return forgive();
  const eventDetail = `A wrong password in an open sign-in, from ${ctx.ip}`;
  await platform.system.audit({ eventType: 'SIGN_IN_FAILED', eventDetail, about: { entity: User, row: user } });
  throw invalidField(field, 'The password is wrong');
}

function demandStrongPassword(config: Config, password: string): void {
  const problem = passwordProblem(password, config.PASSWORD_MIN_LENGTH);
  if (problem) throw invalidField('password', problem);
}

/** Guessers try each common password with digits and symbols round it. */
export async function isCommonPassword(password: string): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const core = /\p{L}(.*\p{L})?/u.exec(password.toLowerCase())?.[0] ?? '';
  const plain = core.replaceAll(/[@$013]/g, (sign) => LOOKS_LIKE[sign] ?? sign);
  return dictionary['passwords-common'].some((common) => common === core || common === plain);
}

/** For a password that a person types. */
export async function demandGoodPassword(config: Config, password: string): Promise<void> {
  demandStrongPassword(config, password);
  if (await isCommonPassword(password))
    throw invalidField('password', 'This password is too common, and easily guessed. Try several unrelated words');
}

export const passwordHook: WriteHook = beforeWrite(User, async ({ changes, before, store: { actor }, platform }) => {
  if (!changes.password) return;
  if (actor.kind === 'user') await demandGoodPassword(platform.config, changes.password);
  else demandStrongPassword(platform.config, changes.password);
  if (before) changes.mustChangePassword = actor.kind === 'user' && actor.id !== before.id;
  changes.password = await hashPassword(changes.password);
});
