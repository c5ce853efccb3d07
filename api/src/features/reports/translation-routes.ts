import { Site } from '@chordae/domain/entities/sites.ts';
import { ReportTemplate } from '@chordae/domain/entities/templates.ts';
import { forbidden, invalidField } from '@chordae/domain/errors.ts';
import { BUILT_IN_WORDING, readTranslation } from '@chordae/domain/reports/translation-file.ts';
import type { Translation } from '@chordae/domain/reports/translation.ts';
import { isUtf8 } from 'node:buffer';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';

const at = { path: '/api/entity/SiteEntity/:id/translationFile', access: 'user' } as const;
const MAX_BYTES = 1_000_000;

/** Whoever keeps a site's templates keeps its wording. */
async function setTranslation(store: Store, siteId: string, read: () => Promise<Translation>): Promise<void> {
  await store.get(Site, siteId);
  if (!store.may(ReportTemplate, 'update', { siteId })) throw forbidden();
  await store.elevated().update(Site, siteId, { translationFile: await read() });
}

export const translationRoutes: Route[] = [
  route({
    ...at,
    method: 'GET',
    async handle({ store, params, ctx }) {
      const { translationFile } = await store.get(Site, params.id);
      ctx.type = 'json';
      return JSON.stringify({ ...BUILT_IN_WORDING, ...translationFile }, null, 2);
    },
  }),
  route({
    ...at,
    method: 'PUT',
    handle: ({ store, params, upload }) =>
      setTranslation(store, params.id, async () => {
        const bytes = await upload();
        if (bytes.length > MAX_BYTES) throw invalidField('file', 'A translation file takes up to 1 MB.');
        if (!isUtf8(bytes)) throw invalidField('file', 'The file is not UTF-8 text. Save it as UTF-8.');
        return readTranslation(new TextDecoder().decode(bytes));
      }),
  }),
  route({ ...at, method: 'DELETE', handle: ({ store, params }) => setTranslation(store, params.id, async () => ({})) }),
];
