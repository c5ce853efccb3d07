import type { ShareActor, UserActor } from '@chordae/domain/access/actor.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { Context } from 'koa';
import type { Platform } from '../feature.ts';
import { hashToken } from '../secrets.ts';
import { cookieName } from './sign-ins.ts';

type Link = Row<typeof ShareLink>;

// An image's address cannot carry a header, so an opened link's key travels as a cookie.
export const shareCookie = ({ config }: Platform): string => `${cookieName(config)}-share`;

/** The cookie's value. Its second half cannot be made from the key alone, and a new passcode ends it. */
export const sharePass = (link: Link, key: string): string => `${key}.${hashToken(`${key} ${link.passcode}`)}`;

/** The link that this key opens, unless it has expired or been revoked, or its study has been deleted. */
export async function liveLink({ system }: Platform, key: string): Promise<Link | undefined> {
  const expiryDate = { $gt: new Date().toISOString() };
  const link = await system.find(ShareLink, { keyHash: hashToken(key), revoked: false, expiryDate });
  return link && (await system.count(Study, { id: link.studyId, deletedAt: null })) ? link : undefined;
}

export async function shareActor({ system }: Platform, { id, studyId, emailAddress }: Link): Promise<ShareActor> {
  const { siteId, patientId } = await system.get(Study, studyId);
  return { kind: 'share', id, name: `Share link for ${emailAddress}`, siteId, patientId, studyId };
}

/** Read afresh for each request, so that expiry and revocation take effect at once. */
export async function shareOf(platform: Platform, ctx: Context): Promise<ShareActor | undefined> {
  const pass = ctx.cookies.get(shareCookie(platform));
  const [key = ''] = pass?.split('.') ?? [];
  const link = key ? await liveLink(platform, key) : undefined;
  if (!link?.termsAccepted || hashToken(pass ?? '') !== hashToken(sharePass(link, key))) return undefined;
  return shareActor(platform, link);
}

/** A signed-in user may hold a link to a study beyond their own reach. It then serves that study's calls, and no other. */
export async function shareBeside(
  platform: Platform,
  ctx: Context,
  { actor, hold }: { actor: UserActor; hold?: unknown },
): Promise<ShareActor | undefined> {
  const share = await shareOf(platform, ctx);
  if (!share || (!hold && platform.storeFor(actor).may(Study, 'read', { siteId: share.siteId }))) return undefined;
  const { studyId } = share;
  const id: string = ctx.params.studyId ?? ctx.params.id ?? '';
  return id === studyId || (await platform.system.count(StudyFile, { id, studyId })) ? share : undefined;
}
