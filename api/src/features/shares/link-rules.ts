import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import {
  AGREEMENT_REQUIRED,
  EXPIRY_NOT_FUTURE,
  PASSCODE_TOO_SHORT,
  SHORTEST_PASSCODE,
} from '@chordae/domain/shares.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { hashPassword } from '../accounts/passwords.ts';
import { planNotice } from './notices.ts';

const expiry = beforeWrite(ShareLink, async ({ changes, before, store }) => {
  if (changes.revoked) changes.expiryDate = fromNow(-DAY_MS);
  else if (changes.expiryDate && Date.parse(changes.expiryDate) <= Date.now()) {
    throw invalidField('expiryDate', EXPIRY_NOT_FUTURE);
  } else if (before?.revoked && (changes.revoked === false || changes.expiryDate)) {
    throw invalidField('revoked', 'A revoked link stays revoked');
  } else if (changes.expiryDate) {
    changes.expirynotificationsent = false;
    await planNotice(store, (changes.studyId ?? before?.studyId) as string, changes.expiryDate);
  }
});

const passcode = beforeWrite(ShareLink, async ({ changes }) => {
  if (changes.passcode === undefined) return;
  const typed = changes.passcode?.trim();
  if (typed && typed.length < SHORTEST_PASSCODE) throw invalidField('passcode', PASSCODE_TOO_SHORT);
  changes.hasPasscode = Boolean(typed);
  changes.passcode = typed ? await hashPassword(typed) : null;
});

const agreement = beforeWrite(ShareLink, ({ changes }) => {
  if (changes.agreementAccepted === false) throw invalidField('agreementAccepted', AGREEMENT_REQUIRED);
});

export const linkRules: WriteHook[] = [agreement, expiry, passcode];
