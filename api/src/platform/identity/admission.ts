import { VISITOR, type Actor } from '@chordae/domain/access/actor.ts';
import { HOLDS } from '@chordae/domain/access/current-user.ts';
import { ApiError, forbidden, notSignedIn } from '@chordae/domain/errors.ts';
import { fromNow } from '@chordae/domain/time.ts';
import type { Context } from 'koa';
import { admitDevice, admitToken, API_TOKEN_PREFIX, bearerOf } from './bearer.ts';
import type { Platform } from '../feature.ts';
import type { Route } from '../route.ts';
import { shareBeside, shareOf } from './share-keys.ts';
import { noteActivity, offerXsrfToken, signInOf } from './sign-ins.ts';

const ACTIVITY_GRAIN_MS = 30_000;

/** Who is calling, if they may call this route at all. */
export async function admit(
  platform: Platform,
  ctx: Context,
  { access, method, orApiToken }: Pick<Route, 'access' | 'method' | 'orApiToken'>,
): Promise<Actor> {
  if (access === 'public') return VISITOR;
  const token = bearerOf(ctx);
  if (orApiToken && token?.startsWith(API_TOKEN_PREFIX)) return admitToken(platform.system, token);
  if (access === 'device' || (access === 'userOrDevice' && token)) return admitDevice(platform.system, token);

  const signIn = await signInOf(platform, ctx.req);
  const share = access === 'reader' && (await (signIn ? shareBeside(platform, ctx, signIn) : shareOf(platform, ctx)));
  if (share) return share;
  if (!signIn) throw notSignedIn();
  offerXsrfToken(ctx, signIn.xsrfToken);
  if (method !== 'GET' && ctx.get('X-XSRF-TOKEN') !== signIn.xsrfToken) {
    throw new ApiError(403, 'XSRF', 'Send the XSRF-TOKEN cookie back in the X-XSRF-TOKEN header.');
  }
  ctx.state.signIn = signIn;
  if (access === 'evenLocked') return VISITOR;
  if (signIn.hold) throw new ApiError(423, signIn.hold, HOLDS[signIn.hold]);
  if (access === 'superAdmin' && !signIn.actor.superAdmin) throw forbidden();
  if (!signIn.watched && signIn.lastActive < fromNow(-ACTIVITY_GRAIN_MS)) await noteActivity(platform, signIn, false);
  return signIn.actor;
}
