// What the account, site and device pages are answered.
import type { AccessLevel } from '../entities/choices.ts';
import type { Device } from '../entities/devices.ts';
import type { Presented, Row } from '../entities/model/entity.ts';
import type { Site } from '../entities/sites.ts';
import type { User, UserSiteAccess, UserSiteRequest } from '../entities/users.ts';
import type { Hold } from './current-user.ts';

export type UserSummary = Pick<Row<typeof User>, 'id' | 'email' | 'userType' | 'status' | 'emailConfirmed'> & {
  name: string;
};
export type SiteSummary = Pick<Row<typeof Site>, 'id' | 'siteName'>;

export type AccessRecord = Presented<typeof UserSiteAccess> & { user: UserSummary; site: SiteSummary };
export type RequestRecord = Presented<typeof UserSiteRequest> & {
  userRequestingSite: UserSummary;
  siteRequested: SiteSummary;
};
export type AccountRecord = Presented<typeof User> & {
  /** Of the user's sites and requests, those that the reader may see. */
  sites: SiteSummary[];
  requests: (SiteSummary & { accessLevel: AccessLevel })[];
};
export type SiteRecord = Presented<typeof Site> & { siteGroup: { id: string; name: string } | null };
export type DeviceRecord = Presented<typeof Device> & { site: SiteSummary | null };

export interface SiteGroupRecord {
  id: string;
  name: string;
  sites: SiteSummary[];
}

export interface SignInRecord {
  id: string;
  created: string;
  lastActive: string;
  address: string | null;
  userAgent: string | null;
  locked: boolean;
  current: boolean;
}

/** All that a locked page may know. */
export interface SignInState {
  hold: Hold | null;
  locksInMs: number;
  name: string;
  email: string;
  hasPassword: boolean;
}

/** What a visitor's pages need to know of the installation. */
export interface SignInOptions {
  /** The provider's name. */
  singleSignOn: string | null;
  passwordMinLength: number;
  sendsMail: boolean;
  /** It has no user yet. */
  awaitsSetup: boolean;
}
