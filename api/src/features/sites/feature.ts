import type { SiteRecord } from '@chordae/domain/access/records.ts';
import { Site, SiteGroup } from '@chordae/domain/entities/sites.ts';
import { hostname, networkInterfaces } from 'node:os';
import { related } from '../../data/query.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { among, dashboardList } from '../accounts/lists/dashboard-list.ts';
import { serviceRoutes } from './services.ts';
import { siteKeyRoutes } from './site-keys.ts';

/** Many carts take only an IPv4 address. The DICOM port listens on all of this machine's. */
function ownAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const outward = all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
  return outward.length > 0 ? outward : [hostname()];
}

export const sites: Feature = {
  routes: [
    ...siteKeyRoutes,
    route({
      method: 'GET',
      path: '/api/entity/SiteEntity/ValidateSiteName/:siteName',
      access: 'superAdmin',
      handle: async ({ store, params }) => ({ id: (await store.find(Site, { siteName: params.siteName.trim() }))?.id }),
    }),
    ...serviceRoutes,
    ...dashboardList({
      path: '/api/entity/SiteEntity/AddSites',
      entity: Site,
      where: ({ siteIds, siteGroup }) => ({ ...among('id', siteIds), ...among('siteGroupId', siteGroup) }),
      search: (like) => [{ siteName: like }, { streetAddress: like }, { aETitle: like }, { primaryContactName: like }],
      orders: { siteGroup: (name) => ({ siteGroupId: related(SiteGroup, { name }) }) },
      async records(rows, store): Promise<SiteRecord[]> {
        const where = { id: { $in: rows.flatMap((site) => site.siteGroupId ?? []) } };
        const groups = new Map(
          (await store.elevated().list(SiteGroup, { where, fields: ['name'] })).map((group) => [group.id, group]),
        );
        return rows.map((site) => ({
          ...store.present(Site, site),
          siteGroup: groups.get(site.siteGroupId ?? '') ?? null,
        }));
      },
    }),
    route({
      method: 'GET',
      path: '/api/entity/SiteEntity/:id/cartSettings',
      access: 'user',
      async handle({ store, params, platform: { config } }) {
        const { aETitle } = await store.get(Site, params.id);
        return {
          addresses: config.DICOM_ADDRESS ? [config.DICOM_ADDRESS] : ownAddresses(),
          port: config.DICOM_PORT,
          aETitle,
          tls: config.DICOM_TLS_CA_FILE ? 'On, with the cart’s certificate' : config.DICOM_TLS_CERT_FILE ? 'On' : 'Off',
        };
      },
    }),
  ],
};
