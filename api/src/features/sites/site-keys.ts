import type { SiteSummary } from '@chordae/domain/access/records.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import { randomUUID } from 'node:crypto';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { seal, unseal } from '../../platform/secrets.ts';
import { countSiteKey } from '../accounts/throttles.ts';

/** All that a site's key tells its holder. Wrong guesses are counted. */
export async function siteWithKey({ system, config }: Platform, ctx: Context, accessKey: string): Promise<SiteSummary> {
  const forgive = await countSiteKey(ctx.ip);
  const site = await system.find(Site, { accessKey: seal(config, accessKey.trim(), { findable: true }) });
  const message = 'No site has this Unique Site ID';
  if (!site) throw new ApiError(404, 'NOT_FOUND', message, [{ field: 'accessKey', message }]);
  await forgive();
  return { id: site.id, siteName: site.siteName };
}

const VALIDATE = '/api/entity/SiteEntity/ValidateAccessToken/:key';
const KEY = '/api/entity/SiteEntity/:id/accessKey';

export const siteKeyRoutes: Route[] = [
  ...([VALIDATE, `${VALIDATE}/:userId`] as const).map((path) =>
    route({
      method: 'GET',
      path: path as typeof VALIDATE,
      access: 'public',
      handle: ({ platform, ctx, params }) => siteWithKey(platform, ctx, params.key),
    }),
  ),
  route({
    method: 'GET',
    path: KEY,
    access: 'user',
    async handle({ store, params, platform: { config } }) {
      const row = await store.get(Site, params.id, { action: 'update' });
      await store.audit({ eventType: 'VIEW', eventDetail: 'Unique Site ID', about: { entity: Site, row } });
      return { accessKey: unseal(config, (await store.elevated().get(Site, row.id)).accessKey) };
    },
  }),
  route({
    method: 'POST',
    path: KEY,
    access: 'user',
    async handle({ store, params }) {
      const { id } = await store.get(Site, params.id, { action: 'update' });
      const accessKey = randomUUID();
      await store.elevated().update(Site, id, { accessKey });
      return { accessKey };
    },
  }),
];
