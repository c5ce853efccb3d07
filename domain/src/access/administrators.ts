import type { UserType } from '../entities/choices.ts';

/** How long a new administrator may work without a second factor. */
export const SECOND_FACTOR_GRACE_DAYS = 7;

export const isAdministrator = (user: { groups?: string[]; userType?: UserType | null }): boolean =>
  user.userType === 'SITE_ADMIN' || Boolean(user.groups?.includes('SuperAdmin'));
