import type { AccessLevel, UserType } from '../entities/choices.ts';

export interface SiteGrant {
  siteId: string;
  accessLevel: AccessLevel;
  hl7MessagingEnabled: boolean;
  featureSessions: boolean;
}

/** The users of a site admin's sites, by id. */
export interface People {
  /** Those who have, or have asked for, one of the admin's sites. */
  visible: string[];
  /** Those of them whose account reaches nothing but the sites that the admin runs. Never the admin's own. */
  managed: string[];
}

export interface UserActor {
  kind: 'user';
  id: string;
  name: string;
  superAdmin: boolean;
  userType: UserType | null;
  sites: SiteGrant[];
  people?: People;
  /** A gateway's account has no `sites`: it may send images to these, and read nothing. */
  sendsTo?: string[];
}

/** It has no right on any entity. The calls that admit it hold it to its site. */
export interface DeviceActor {
  kind: 'device';
  id: string;
  name: string;
  siteId: string;
}

/** Another program, with one site's API token. */
export interface TokenActor {
  kind: 'token';
  id: string;
  name: string;
  siteId: string;
  mayUpload: boolean;
}

/** Whoever holds the key of one share link. */
export interface ShareActor {
  kind: 'share';
  id: string;
  name: string;
  siteId: string;
  patientId: string;
  studyId: string;
}

export type Actor = UserActor | DeviceActor | TokenActor | ShareActor | { kind: 'visitor' } | { kind: 'system' };

/** The sites that a gateway sends to, whether it shows a token or signs in. An API token may act as one. */
export function gatewaySites(actor: Actor): string[] {
  if (actor.kind === 'token') return actor.mayUpload ? [actor.siteId] : [];
  return actor.kind === 'device' ? [actor.siteId] : (actor.kind === 'user' && actor.sendsTo) || [];
}

export const VISITOR: Actor = { kind: 'visitor' };
export const SYSTEM: Actor = { kind: 'system' };
