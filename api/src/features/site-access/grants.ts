import type { NewRow } from '@chordae/domain/entities/model/entity.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { Level } from './requests.ts';

type Grant = NewRow<typeof UserSiteAccess>;

const MOST_GRANTS = 10_000;

export const IdList = Type.Array(Type.String({ maxLength: 36 }), { minItems: 1, maxItems: 1000, uniqueItems: true });
export const grantOptions = {
  HL7Enabled: Type.Boolean({ default: true }),
  FeatureSessionsEnabled: Type.Boolean({ default: true }),
};

export function flagsOf(options: { HL7Enabled: boolean; FeatureSessionsEnabled: boolean }): Partial<Grant> {
  return { hl7MessagingEnabled: options.HL7Enabled, featureSessions: options.FeatureSessionsEnabled };
}

/** Gives each user each site, all or nothing. Access that they have already stays as it is. */
export function grantEach(
  store: Store,
  userIds: string[],
  siteIds: string[],
  termsOf: (userId: string, siteId: string) => Partial<Grant>,
): Promise<{ created: number; skipped: number }> {
  const asked = userIds.length * siteIds.length;
  if (asked > MOST_GRANTS)
    throw invalidField('UserIds', `One call grants at most ${MOST_GRANTS} accesses, and this asks for ${asked}`);
  return store.transaction(async (tx) => {
    const held = await tx.list(UserSiteAccess, { where: { userId: { $in: userIds }, siteId: { $in: siteIds } } });
    const pairs = new Set(held.map(({ userId, siteId }) => `${userId} ${siteId}`));
    const fresh = userIds.flatMap((userId) =>
      siteIds
        .filter((siteId) => !pairs.has(`${userId} ${siteId}`))
        .map((siteId) => ({ ...termsOf(userId, siteId), userId, siteId })),
    );
    await tx.createMany(UserSiteAccess, fresh);
    return { created: fresh.length, skipped: asked - fresh.length };
  });
}

export const grantRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/entity/UserSiteAccessEntity/AddUsersToSites',
    access: 'superAdmin',
    body: Type.Object({
      UserIds: IdList,
      SiteIds: IdList,
      accessLevel: Level,
      providerNumber: Type.Optional(Type.String()),
      ...grantOptions,
    }),
    handle({ store, body }) {
      const { accessLevel, providerNumber } = body;
      return grantEach(store, body.UserIds, body.SiteIds, () => ({ accessLevel, providerNumber, ...flagsOf(body) }));
    },
  }),
  // The source is one access, or a user with all of theirs. A provider number is personal, and is not copied.
  route({
    method: 'POST',
    path: '/api/entity/UserSiteAccessEntity/:sourceId/duplicate_access/:destId',
    access: 'superAdmin',
    async handle({ store, params: { sourceId, destId } }) {
      const sources = await store.list(UserSiteAccess, { where: { $or: [{ id: sourceId }, { userId: sourceId }] } });
      if (sources.length === 0) await store.get(User, sourceId);
      await store.get(User, destId);
      const terms = new Map(
        sources.map(({ siteId, accessLevel, hl7MessagingEnabled, featureSessions }) => [
          siteId,
          { accessLevel, hl7MessagingEnabled, featureSessions },
        ]),
      );
      return grantEach(store, [destId], [...terms.keys()], (_userId, siteId) => terms.get(siteId) ?? {});
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/entity/UserSiteAccessEntity/:id/delete_user_and_user_site_access',
    access: 'superAdmin',
    handle: async ({ store, params }) =>
      store.remove(User, (await store.find(UserSiteAccess, { id: params.id }))?.userId ?? params.id),
  }),
];
