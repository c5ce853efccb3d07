import { AccountToken, Mail } from '@chordae/domain/entities/accounts.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { fromNow, HOUR_MS, nowIso } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';
import { hashToken, newToken } from '../../platform/secrets.ts';
import { linkTo } from '../mail/queue-mail.ts';

type UserRow = Row<typeof User>;
type Purpose = Row<typeof AccountToken>['purpose'];

const MAILS_PER_HOUR = 10;
const LINKS: Record<Purpose, { path: string; hours: number }> = {
  CONFIRM_EMAIL: { path: '/confirm-email', hours: 24 },
  RESET_PASSWORD: { path: '/reset-password', hours: 1 },
  RECOVER: { path: '/reset-password', hours: 1 },
};

export async function issueLink(store: Store, config: Config, user: UserRow, purpose: Purpose): Promise<string> {
  const token = newToken();
  const { path, hours } = LINKS[purpose];
  await store.create(AccountToken, {
    userId: user.id,
    purpose,
    tokenHash: hashToken(token),
    expires: fromNow(hours * HOUR_MS),
  });
  return linkTo(config, path, { token, username: user.email });
}

/** Call it in the transaction that does what the link is for, so that a refusal leaves the link unspent. */
export async function spendLink(
  store: Store,
  { token, email }: { token: string; email: string },
  purposes: Purpose[],
): Promise<{ user: UserRow; purpose: Purpose }> {
  const where = { tokenHash: hashToken(token), purpose: { $in: purposes }, expires: { $gt: nowIso() } };
  const link = await store.find(AccountToken, where, { lock: true });
  const user = link && (await store.find(User, { id: link.userId, email: email.trim() }, { lock: true }));
  if (!link || !user) throw new ApiError(400, 'BAD_LINK', 'This link has expired or has been used. Ask for a new one.');
  await store.remove(AccountToken, link.id);
  return { user, purpose: link.purpose };
}

export async function withdrawLinks(store: Store, userId: string, purposes?: Purpose[]): Promise<void> {
  const where = { userId, ...(purposes && { purpose: { $in: purposes } }) };
  for (const { id } of await store.list(AccountToken, { where, lock: true })) await store.remove(AccountToken, id);
}

/** Tells an address that was never confirmed from an account that an administrator has deactivated. */
export async function awaitsConfirmation(store: Store, userId: string): Promise<boolean> {
  return (await store.count(AccountToken, { userId, purpose: 'CONFIRM_EMAIL' })) > 0;
}

/** So that a visitor cannot flood a mailbox through us. */
export async function hasHadEnoughMail(store: Store, recipient: string): Promise<boolean> {
  return (await store.count(Mail, { recipient, created: { $gt: fromNow(-HOUR_MS) } })) >= MAILS_PER_HOUR;
}
