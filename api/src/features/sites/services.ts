import { keysOf, STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import type { Entity, NewRow } from '@chordae/domain/entities/model/entity.ts';
import { Service, SiteService, UserService } from '@chordae/domain/entities/services.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';

/** What has services, and the join that lists them. */
interface Holder {
  entity: Entity;
  join: Entity;
  holderField: string;
  serviceField: string;
  choices: (elevated: Store, id: string) => Promise<StudyType[]>;
}

const EVERY_TYPE = keysOf(STUDY_TYPES);

async function linksOf(elevated: Store, holder: Holder, id: string): Promise<{ id: string; studyType: StudyType }[]> {
  const links = await elevated.list(holder.join, { where: { [holder.holderField]: id } });
  const services = await elevated.list(Service, {
    where: { id: { $in: links.map((link) => String(link[holder.serviceField])) } },
  });
  return links.flatMap((link) =>
    services
      .filter((service) => service.id === link[holder.serviceField])
      .map(({ studyType }) => ({ id: link.id, studyType })),
  );
}

async function typesOf(elevated: Store, holder: Holder, id: string): Promise<StudyType[]> {
  const links = await linksOf(elevated, holder, id);
  return EVERY_TYPE.filter((type) => links.some(({ studyType }) => studyType === type));
}

const SITE: Holder = {
  entity: Site,
  join: SiteService,
  holderField: 'sitesId',
  serviceField: 'siteServicesId',
  choices: async () => EVERY_TYPE,
};

/** The study types to offer at a site. One that lists none offers them all. */
export async function studyTypesAt(store: Store, siteId: string): Promise<StudyType[]> {
  const listed = await typesOf(store.elevated(), SITE, siteId);
  return listed.length > 0 ? listed : EVERY_TYPE;
}

const USER: Holder = {
  entity: User,
  join: UserService,
  holderField: 'usersId',
  serviceField: 'userServicesId',
  async choices(elevated, userId) {
    const accesses = await elevated.list(UserSiteAccess, { where: { userId } });
    const offered = await Promise.all(accesses.map(({ siteId }) => studyTypesAt(elevated, siteId)));
    return EVERY_TYPE.filter((type) => offered.length === 0 || offered.some((types) => types.includes(type)));
  },
};

/** Those that the user performs, out of the site's. A user who lists none performs them all. */
export async function studyTypesBy(store: Store, userId: string, siteId: string | null): Promise<StudyType[]> {
  const own = await typesOf(store.elevated(), USER, userId);
  const offered = siteId ? await studyTypesAt(store, siteId) : EVERY_TYPE;
  return offered.filter((type) => own.length === 0 || own.includes(type));
}

async function setTypes(elevated: Store, holder: Holder, id: string, wanted: StudyType[]): Promise<void> {
  const links = await linksOf(elevated, holder, id);
  for (const link of links) if (!wanted.includes(link.studyType)) await elevated.remove(holder.join, link.id);
  for (const studyType of wanted.filter((type) => !links.some((link) => link.studyType === type))) {
    const fields = { eventType: 'SCANNING', studyType, paediatric: studyType === 'PAEDIATRIC_ECHO' } as const;
    const service = (await elevated.find(Service, fields)) ?? (await elevated.create(Service, fields));
    await elevated.create(holder.join, {
      [holder.holderField]: id,
      [holder.serviceField]: service.id,
    } as NewRow<Entity>);
  }
}

export const serviceRoutes: Route[] = [SITE, USER].flatMap((holder) => {
  const at = { path: `/api/entity/${holder.entity.name}/:id/services` as '/:id', access: 'user' } as const;
  return [
    route({
      ...at,
      method: 'GET',
      async handle({ store, params }) {
        const { id } = await store.get(holder.entity, params.id);
        return {
          studyTypes: await typesOf(store.elevated(), holder, id),
          choices: await holder.choices(store.elevated(), id),
        };
      },
    }),
    route({
      ...at,
      method: 'PUT',
      body: Type.Object({ studyTypes: Type.Array(Type.Enum(EVERY_TYPE), { uniqueItems: true }) }),
      handle: ({ store, params, body }) =>
        store.transaction(async (tx) => {
          const { id } = await tx.get(holder.entity, params.id, { action: 'update', lock: true });
          await setTypes(tx.elevated(), holder, id, body.studyTypes);
        }),
    }),
  ];
});
