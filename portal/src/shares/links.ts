import { instantAt, todayIn } from '@chordae/domain/dates.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { ShareLink } from '@chordae/domain/entities/shares.ts';
import { EXPIRY_NOT_FUTURE } from '@chordae/domain/shares.ts';

export type Link = Presented<typeof ShareLink>;

export const SHARES = '/api/entity/ShareLinkEntity';

/** A link lasts to the end of its last day at the site. */
export const endOf = (day: string, timeZone: string): string => instantAt(day, '23:59:59', timeZone);

export function expiryProblem(day: string, timeZone: string): string | undefined {
  return day > todayIn(timeZone) ? undefined : EXPIRY_NOT_FUTURE;
}

export const hasExpired = ({ expiryDate }: Link): boolean => Date.parse(expiryDate) <= Date.now();
