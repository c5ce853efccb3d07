// The machinery of signing in. No caller reads these rows directly, apart from the mail's envelope.
import { superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import {
  boolean,
  choice,
  credential,
  instant,
  integer,
  longText,
  managedJson,
  reference,
  text,
} from './model/field.ts';

const userId = reference('UserEntity', { required: true, cascade: true });
const tokenHash = text({ required: true, unique: true, secret: true, exact: true, maxLength: 64 });

/** One signed-in browser or script. Only the hash of its cookie is kept. */
export const SignIn = defineEntity({
  name: 'SignInEntity',
  table: 'sign_ins',
  label: 'Sign-in',
  fields: {
    userId,
    tokenHash,
    expires: instant({ required: true }),
    locksAt: instant({ required: true }),
    lastActive: instant({ required: true }),
    /** A page reports its user's activity, so requests alone, which may be its own refreshes, do not count. */
    watched: boolean({ default: false }),
    secondFactorDone: boolean({ default: false }),
    address: text(),
    userAgent: text(),
  },
  unaudited: true,
  rights: {},
});

/** The secret of a mailed link. It is deleted when it is used. */
export const AccountToken = defineEntity({
  name: 'AccountTokenEntity',
  table: 'account_tokens',
  label: 'Link',
  fields: {
    userId,
    tokenHash,
    purpose: choice(
      { CONFIRM_EMAIL: 'Confirm email', RESET_PASSWORD: 'Reset password', RECOVER: 'Recover a super admin' },
      { required: true },
    ),
    expires: instant({ required: true }),
  },
  unaudited: true,
  rights: {},
});

/** A user's authenticator app. It counts once the user's `secondFactorEnabled` is set. */
export const SecondFactor = defineEntity({
  name: 'SecondFactorEntity',
  table: 'second_factors',
  label: 'Second factor',
  fields: {
    userId,
    sealedSecret: credential({ required: true }),
    /** The 30-second step of the last code taken, so that no code works twice. */
    lastStep: integer({ default: 0 }),
    recoveryHashes: managedJson<string[]>()({ default: [], secret: true }),
  },
  uniques: [['userId']],
  unaudited: true,
  rights: {},
});

export const MAIL_STATUSES = { QUEUED: 'Queued', SENT: 'Sent', FAILED: 'Failed', KEPT: 'In the outbox' };

export const Mail = defineEntity({
  name: 'MailEntity',
  table: 'mails',
  label: 'Mail',
  fields: {
    recipient: text({ required: true }),
    subject: text({ required: true }),
    /** Encrypted, since it may hold a link's secret, and emptied once the mail is sent. */
    sealedText: longText({ secret: true, sealed: true }),
    status: choice(MAIL_STATUSES, { required: true }),
    problem: text({ maxLength: 1000 }),
  },
  indexes: [['created']],
  unaudited: true,
  rights: { read: superAdmins, delete: superAdmins },
});
