import { User } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import type { Store } from '../../../data/store.ts';

/** The names of the users whom rows point to, for a caller who may read those rows. */
export async function userNames(store: Store, ids: (string | null)[]): Promise<(id: string | null) => string | null> {
  const users = await store
    .elevated()
    .list(User, { where: { id: { $in: [...new Set(ids.flatMap((id) => id ?? []))] } } });
  const names = new Map<string | null, string>(users.map((user) => [user.id, userName(user)]));
  return (id) => names.get(id) ?? null;
}
