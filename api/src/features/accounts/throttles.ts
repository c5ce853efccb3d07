import { ApiError } from '@chordae/domain/errors.ts';
import { rateLimit } from '../../platform/rate-limits.ts';

type Forgive = () => Promise<void>;

/** Counts an attempt before it is judged, so that parallel guesses count too. Answers how to take it back. */
function throttle(name: string, points: number, minutes: number, what: string): (key: string) => Promise<Forgive> {
  const limit = rateLimit(name, points, minutes * 60);
  const message = `Too many ${what}. Try again in ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`;
  return async (key) => {
    if (!(await limit.allows(key))) throw new ApiError(429, 'TOO_MANY_ATTEMPTS', message);
    return async () => {
      await limit.takeBack(key);
    };
  };
}

const passwordsByAddress = throttle('passwordsByAddress', 200, 15, 'failed attempts');
const passwordsByAccount = throttle('passwordsByAccount', 10, 15, 'failed attempts');

const passwordsFromAnywhere = throttle('passwordsFromAnywhere', 100, 60, 'failed attempts');

/** Guesses from many addresses stop new sign-ins, but cannot lock someone out of the one that they have. */
export async function countPassword(address: string, username: string, { isSignedIn = false } = {}): Promise<Forgive> {
  // As the database compares addresses: without case or accents.
  const account = username
    .normalize('NFKD')
    .replaceAll(/[^!-~]/g, '')
    .toLowerCase();
  const counted = [await passwordsByAddress(address), await passwordsByAccount(`${address} ${account}`)];
  if (!isSignedIn) counted.push(await passwordsFromAnywhere(account));
  return async () => {
    for (const forgive of counted) await forgive();
  };
}

/** By user alone: six digits are too few to allow each address its own guesses. */
export const countCode = throttle('code', 5, 15, 'wrong codes');
/** By address. */
export const countSiteKey = throttle('siteKey', 20, 1, 'wrong site IDs');
export const countPublicCall = throttle('publicCall', 100, 15, 'requests');
/** By the user who sends mail to others, or asks after their addresses. */
export const countInvitation = throttle('invitation', 300, 60, 'requests');
