import type { UserType } from '../entities/choices.ts';
import type { People, SiteGrant, UserActor } from './actor.ts';

/** The answer to signing in and to `GET /api/account/me`. */
export interface CurrentUser {
  id: string;
  email: string;
  name: string;
  userType: UserType | null;
  superAdmin: boolean;
  groups: { name: string; hasBackendAccess: boolean }[];
  userSiteAccess: SiteGrant[];
  people?: People;
  /** The sites that stay closed to this sign-in until it has a second factor. */
  withheldSites: string[];
  /** When an administrator's role begins, or began, to wait for a second factor that this sign-in lacks. */
  secondFactorDue: string | null;
  /** Encrypts what this user's browser keeps of unsaved typing. */
  storageKey: string;
  /** Every site that the user can read. */
  sites: { id: string; siteName: string; timeZone: string; aETitle: string; scpIpAddress: string | null }[];
  /** Where carts send. */
  dicomPort: number;
  /** This installation holds the demo clinic. */
  demo: boolean;
}

/** Lets a page ask the rules that the server asks. */
export function asActor(user: CurrentUser): UserActor {
  return { ...user, kind: 'user', sites: user.userSiteAccess };
}

/** Why a sign-in is refused, with status 423, for the time being. */
export const HOLDS = {
  LOCKED: 'This sign-in is locked. Enter your password to go on.',
  SECOND_FACTOR_NEEDED: 'Enter the code from your authenticator app to go on.',
};
export type Hold = keyof typeof HOLDS;

export const hasBackendAccess = ({ groups }: CurrentUser): boolean => groups.some((group) => group.hasBackendAccess);
