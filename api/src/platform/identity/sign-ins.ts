import type { UserActor } from '@chordae/domain/access/actor.ts';
import type { Hold } from '@chordae/domain/access/current-user.ts';
import { SignIn } from '@chordae/domain/entities/accounts.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { notSignedIn } from '@chordae/domain/errors.ts';
import { fromNow, HOUR_MS, nowIso } from '@chordae/domain/time.ts';
import { parseCookie } from 'cookie';
import type { Context } from 'koa';
import { hash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '../../data/store.ts';
import { actorOf } from './actors.ts';
import { isHttps, publicAddress, type Config } from '../config.ts';
import type { Platform } from '../feature.ts';
import { endpointOf } from '../outbound/policy.ts';
import { hashToken, newToken } from '../secrets.ts';

/** However busy its user, a sign-in locks this long after they last proved who they are. */
const SHIFT_MS = 12 * HOUR_MS;
/** After that it can be unlocked for this long, with the work on screen kept. */
const GRACE_MS = 12 * HOUR_MS;
const XSRF_COOKIE = 'XSRF-TOKEN';

export interface ActiveSignIn extends Row<typeof SignIn> {
  user: Row<typeof User>;
  actor: UserActor;
  xsrfToken: string;
  /** While there is one, the sign-in is good for nothing but lifting it. */
  hold: Hold | null;
}

/**
 * Browsers share cookies between ports, so two installations on one machine need two names.
 * The prefix keeps a neighbouring host, or a page without TLS, from planting one.
 */
export function cookieName(config: Config): string {
  const { port } = endpointOf(publicAddress(config));
  return `${isHttps(config) ? '__Host-' : ''}chordae-${port}`;
}
const xsrfTokenOf = (token: string): string => hash('sha256', `xsrf ${token}`, 'base64url');

export function maySignIn(user: Row<typeof User>): boolean {
  return user.status === 'ACTIVE' && user.emailConfirmed;
}

function holdOf(signIn: Row<typeof SignIn>, user: Row<typeof User>): Hold | null {
  if (signIn.locksAt <= nowIso()) return 'LOCKED';
  return user.secondFactorEnabled && !signIn.secondFactorDone ? 'SECOND_FACTOR_NEEDED' : null;
}

async function withRights(
  system: Store,
  signIn: Row<typeof SignIn>,
  user: Row<typeof User>,
  token: string,
): Promise<ActiveSignIn> {
  const actor = await actorOf(system, user, signIn.secondFactorDone);
  return { ...signIn, user, actor, xsrfToken: xsrfTokenOf(token), hold: holdOf(signIn, user) };
}

async function readSignIn(system: Store, token: string): Promise<ActiveSignIn | undefined> {
  const signIn = await system.find(SignIn, { tokenHash: hashToken(token), expires: { $gt: nowIso() } });
  const user = signIn && (await system.find(User, { id: signIn.userId }));
  return signIn && user && maySignIn(user) ? withRights(system, signIn, user, token) : undefined;
}

/** By token, the readings that have not yet begun. */
const dueReadings = new Map<string, Promise<ActiveSignIn | undefined>>();

/**
 * Read after each request has arrived, so that lost access takes effect at once.
 * A page sends its calls together, and those that arrive together share one reading.
 */
export async function signInOf(
  { system, config }: Platform,
  request: IncomingMessage,
): Promise<ActiveSignIn | undefined> {
  const token = parseCookie(request.headers.cookie ?? '')[cookieName(config)];
  if (!token) return undefined;
  const reading =
    dueReadings.get(token) ??
    nextTurn().then(() => {
      dueReadings.delete(token);
      return readSignIn(system, token);
    });
  dueReadings.set(token, reading);
  return reading;
}

/** The sign-in that admitted this request. */
export function signInIn(ctx: Context): ActiveSignIn {
  if (!ctx.state.signIn) throw notSignedIn();
  return ctx.state.signIn;
}

/** The shortest of the installation's idle limit and those of the sites that the user reaches. */
async function idleMs({ system, config }: Platform, user: Row<typeof User>): Promise<number> {
  const accesses = await system.list(UserSiteAccess, { where: { userId: user.id }, fields: ['siteId'] });
  const theirs = user.groups.includes('SuperAdmin') ? {} : { id: { $in: accesses.map(({ siteId }) => siteId) } };
  const sites = await system.list(Site, {
    where: { ...theirs, idleLockMinutes: { $ne: null } },
    fields: ['idleLockMinutes'],
  });
  return 60_000 * Math.min(config.IDLE_LOCK_MINUTES, ...sites.map((site) => site.idleLockMinutes as number));
}

/** The times of a sign-in whose user has just proved who they are. */
export async function freshTimes(
  platform: Platform,
  user: Row<typeof User>,
): Promise<Record<'expires' | 'locksAt' | 'lastActive', string>> {
  return {
    expires: fromNow(SHIFT_MS + GRACE_MS),
    locksAt: fromNow(await idleMs(platform, user)),
    lastActive: nowIso(),
  };
}

/** Puts the lock off, unless it has fallen meanwhile. Answers when it now falls. */
export async function noteActivity(platform: Platform, signIn: ActiveSignIn, watched: boolean): Promise<string> {
  const endOfShift = Date.parse(signIn.expires) - GRACE_MS - Date.now();
  const locksAt = fromNow(Math.min(await idleMs(platform, signIn.user), endOfShift));
  return platform.system.transaction(async (store) => {
    const open = await store.find(SignIn, { id: signIn.id, locksAt: { $gt: nowIso() } }, { lock: true });
    if (!open) return nowIso();
    await store.update(SignIn, open.id, { locksAt, lastActive: nowIso(), watched: watched || open.watched });
    return locksAt;
  });
}

export async function beginSignIn(
  platform: Platform,
  ctx: Context,
  user: Row<typeof User>,
  { singleSignOn, secondFactorDone }: { singleSignOn?: boolean; secondFactorDone?: boolean } = {},
): Promise<ActiveSignIn> {
  const token = newToken();
  const origin = { address: ctx.ip.slice(0, 255), userAgent: ctx.get('User-Agent').slice(0, 255) };
  const fields = {
    userId: user.id,
    tokenHash: hashToken(token),
    ...origin,
    secondFactorDone,
    ...(await freshTimes(platform, user)),
  };
  const signIn = await platform
    .storeFor(await actorOf(platform.system, user, false))
    .elevated()
    .transaction(async (store) => {
      for (const { id } of await store.list(SignIn, {
        where: { userId: user.id, expires: { $lt: nowIso() } },
        lock: true,
      })) {
        await store.remove(SignIn, id);
      }
      await store.audit({
        eventType: 'SIGN_IN',
        eventDetail: `From ${ctx.ip}${singleSignOn ? ', by single sign-on' : ''}`,
      });
      return store.create(SignIn, fields);
    });
  ctx.cookies.set(cookieName(platform.config), token, { sameSite: 'lax' });
  offerXsrfToken(ctx, xsrfTokenOf(token));
  return withRights(platform.system, signIn, user, token);
}

export async function endSignIn(platform: Platform, ctx: Context): Promise<void> {
  const signIn = signInIn(ctx);
  await platform
    .storeFor(signIn.actor)
    .elevated()
    .transaction(async (store) => {
      await store.remove(SignIn, signIn.id);
      await store.audit({ eventType: 'SIGN_OUT', eventDetail: `From ${ctx.ip}` });
    });
  ctx.cookies.set(cookieName(platform.config), null);
  ctx.cookies.set(XSRF_COOKIE, null);
  ctx.set('Clear-Site-Data', '"cache"');
}

export async function endSignInsOf(elevated: Store, userId: string, except?: string): Promise<void> {
  for (const { id } of await elevated.list(SignIn, { where: { userId }, lock: true })) {
    if (id !== except) await elevated.remove(SignIn, id);
  }
}

export function offerXsrfToken(ctx: Context, token: string): void {
  if (ctx.cookies.get(XSRF_COOKIE) !== token) ctx.cookies.set(XSRF_COOKIE, token, { httpOnly: false, sameSite: 'lax' });
}
