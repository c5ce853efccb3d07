import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { conflict } from '@chordae/domain/errors.ts';
import type { Store } from '../../data/store.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { SUPER_ADMIN_ROWS } from '../../platform/identity/actors.ts';
import { maySignIn } from '../../platform/identity/sign-ins.ts';

const canAdminister = (user: Row<typeof User>): boolean =>
  user.groups.includes('SuperAdmin') && maySignIn(user) && Boolean(user.password);

/** The others are locked, so that two super admins cannot remove each other at once. */
async function demandAnotherSuperAdmin(store: Store, id: string): Promise<void> {
  const others = await store.list(User, { where: { ...SUPER_ADMIN_ROWS, id: { $ne: id } }, lock: true });
  if (others.some(canAdminister)) return;
  throw conflict('LAST_SUPER_ADMIN', 'This is the last super admin who can sign in. Appoint another one first.');
}

export const lastSuperAdminHooks: WriteHook[] = [
  beforeWrite(User, async ({ before, changes, store }) => {
    if (before && canAdminister(before) && !canAdminister({ ...before, ...changes })) {
      await demandAnotherSuperAdmin(store, before.id);
    }
  }),
  beforeRemove(User, async ({ before, store }) => {
    if (canAdminister(before)) await demandAnotherSuperAdmin(store, before.id);
  }),
];
