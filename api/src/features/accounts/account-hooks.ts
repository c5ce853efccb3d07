import { isAdministrator, SECOND_FACTOR_GRACE_DAYS } from '@chordae/domain/access/administrators.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import * as wording from '@chordae/templates/mail/accounts.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { endSignInsOf, maySignIn } from '../../platform/identity/sign-ins.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';
import { withdrawLinks } from './links.ts';

/** What follows from a change to an account, whichever call made it. */
export const accountChangeHook: WriteHook = beforeWrite(
  User,
  async ({ changes, before, store, platform: { config } }) => {
    if (!before) return;
    const after = { ...before, ...changes };
    if ('password' in changes || !maySignIn(after)) await endSignInsOf(store, before.id);
    if ('emailConfirmed' in changes || changes.status === 'INACTIVE') await withdrawLinks(store, before.id);
    else if ('password' in changes) await withdrawLinks(store, before.id, ['RESET_PASSWORD', 'RECOVER']);

    const notices = [
      before.status === 'PENDING' && changes.status === 'ACTIVE' && wording.accountApproved(linkTo(config, '/login')),
      'password' in changes && before.password !== null && wording.passwordChanged(),
      'secondFactorEnabled' in changes && wording.secondFactorChanged(after.secondFactorEnabled),
    ];
    for (const notice of notices)
      if (notice && after.emailConfirmed) await queueMail(store, config, after.email, notice);
  },
);

/** A new administrator has some days to set a second factor up, so that a first run needs no phone. */
export const newAdministratorHook: WriteHook = beforeWrite(User, ({ changes, before }) => {
  if (isAdministrator({ ...before, ...changes }) && !isAdministrator(before ?? {}))
    changes.secondFactorDue ??= fromNow(SECOND_FACTOR_GRACE_DAYS * DAY_MS);
});
