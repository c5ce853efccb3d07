// Each answers a look-up for ids taken from rows that the caller has read, so no further right is asked.
import type { SiteSummary, UserSummary } from '@chordae/domain/access/records.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import type { Where } from '../../../data/query.ts';
import type { Store } from '../../../data/store.ts';

function lookUp<Item extends { id: string }>(items: Item[]): (id: string) => Item {
  const byId = new Map(items.map((item) => [item.id, item]));
  return (id) => byId.get(id) as Item;
}

export async function siteSummaries(store: Store, ids: string[]): Promise<(id: string) => SiteSummary> {
  return lookUp(await store.elevated().list(Site, { where: { id: { $in: [...new Set(ids)] } }, fields: ['siteName'] }));
}

export async function userSummaries(store: Store, ids: string[]): Promise<(id: string) => UserSummary> {
  const users = await store.elevated().list(User, { where: { id: { $in: [...new Set(ids)] } } });
  return lookUp(
    users.map((user) => {
      const { id, email, userType, status, emailConfirmed } = user;
      return { id, email, userType, status, emailConfirmed, name: userName(user) };
    }),
  );
}

export function userSearch(like: { $like: string }): Where<typeof User>[] {
  return [{ name: like }, { firstname: like }, { lastname: like }, { email: like }];
}
