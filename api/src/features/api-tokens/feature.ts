import { ApiToken } from '@chordae/domain/entities/api-tokens.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { DAY_MS, fromNow, nowIso } from '@chordae/domain/time.ts';
import Type from 'typebox';
import { API_TOKEN_PREFIX } from '../../platform/identity/bearer.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { hashToken, newToken } from '../../platform/secrets.ts';
import { userOf } from '../accounts/current-user.ts';

export const apiTokens: Feature = {
  routes: [
    route({
      method: 'POST',
      path: '/api/entity/SiteEntity/:id/tokens',
      access: 'user',
      documented: { summary: 'Make an API token for DICOMweb and FHIR. Its text is answered this once.' },
      body: Type.Object({
        name: Type.String({ pattern: '\\S', maxLength: 80 }),
        mayUpload: Type.Optional(Type.Boolean()),
        days: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 3650, description: 'Until it expires' })),
      }),
      async handle({ store, params, body: { name, mayUpload, days } }) {
        const site = await store.get(Site, params.id, { action: 'update' });
        const token = API_TOKEN_PREFIX + newToken();
        const row = await store.elevated().create(ApiToken, {
          siteId: site.id,
          name,
          mayUpload,
          tokenHash: hashToken(token),
          createdBy: userOf(store).name,
          expires: days ? fromNow(days * DAY_MS) : null,
        });
        return { ...store.present(ApiToken, row), token };
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/ApiTokenEntity/:id/revoke',
      access: 'user',
      documented: { summary: 'End an API token at once' },
      async handle({ store, params }) {
        const { id, revoked } = await store.get(ApiToken, params.id, { action: 'revoke' });
        return store.present(ApiToken, await store.elevated().update(ApiToken, id, { revoked: revoked ?? nowIso() }));
      },
    }),
  ],
};
