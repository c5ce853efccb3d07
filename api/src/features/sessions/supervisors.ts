import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import type { SessionContext } from '@chordae/domain/sessions.ts';
import type { Store } from '../../data/store.ts';

/** The site's active reporting doctors, other than the session's own user. Those marked Supervisor come first. */
export async function supervisorsOf(
  elevated: Store,
  { siteId, userId }: { siteId?: string | null; userId?: string },
): Promise<SessionContext['supervisors']> {
  if (!siteId) return [];
  const id = { $in: elevated.valuesOf(UserSiteAccess, 'userId', { siteId }), $ne: userId };
  const doctors = await elevated.list(User, { where: { id, userType: 'REPORTING_DOCTOR', status: 'ACTIVE' } });
  return doctors
    .toSorted((a, b) => Number(b.supervisor) - Number(a.supervisor) || userName(a).localeCompare(userName(b)))
    .map((user) => ({ id: user.id, name: userName(user) }));
}
