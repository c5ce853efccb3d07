import type { DeviceActor, TokenActor } from '@chordae/domain/access/actor.ts';
import { ApiToken } from '@chordae/domain/entities/api-tokens.ts';
import { Device } from '@chordae/domain/entities/devices.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { fromNow, nowIso } from '@chordae/domain/time.ts';
import cors from '@koa/cors';
import type { Context, Middleware } from 'koa';
import type { Store } from '../../data/store.ts';
import { hashToken } from '../secrets.ts';

/** It tells an API token from a device's, and lets a secret scanner find one. */
export const API_TOKEN_PREFIX = 'chordae_';

export const bearerOf = (ctx: Context): string | undefined => /^Bearer (\S+)$/i.exec(ctx.get('Authorization'))?.[1];

export async function admitDevice(system: Store, token: string | undefined): Promise<DeviceActor> {
  const device = token ? await system.find(Device, { tokenHash: hashToken(token) }) : undefined;
  if (!device?.siteId)
    throw new ApiError(401, 'UNKNOWN_DEVICE', "Send the device's token as Authorization: Bearer <token>.");
  return { kind: 'device', id: device.id, name: device.deviceName, siteId: device.siteId };
}

/** Read afresh for each request, so that revoking takes effect at once. */
export async function admitToken(system: Store, token: string): Promise<TokenActor> {
  const row = await system.find(ApiToken, { tokenHash: hashToken(token), revoked: null });
  if (!row || (row.expires && row.expires <= nowIso()))
    throw new ApiError(401, 'UNKNOWN_TOKEN', 'This API token is unknown, has expired or has been revoked.');
  const { id, name, siteId, mayUpload, lastUsed } = row;
  if ((lastUsed ?? '') < fromNow(-60_000)) await system.update(ApiToken, id, { lastUsed: nowIso() });
  return { kind: 'token', id, name: `API token ${name}`, siteId, mayUpload };
}

const anyOrigin = cors({ origin: '*', allowMethods: 'GET,POST', exposeHeaders: 'Warning', maxAge: 3600 });

/** Lets a viewer on another site call with a token. Under the wildcard a browser gives it nothing that a cookie opened. */
export const tokenOrigins: Middleware = (ctx, next) =>
  /^\/(dicom-web|fhir)\//.test(ctx.path) ? anyOrigin(ctx, next) : next();
