import { User } from '@chordae/domain/entities/users.ts';
import * as wording from '@chordae/templates/mail/accounts.ts';
import Type from 'typebox';
import { invalidField } from '@chordae/domain/errors.ts';
import { SUPER_ADMIN_ROWS } from '../../platform/identity/actors.ts';
import { SettingsError } from '../../platform/config.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { route, type Route } from '../../platform/route.ts';
import { beginSignIn, signInIn } from '../../platform/identity/sign-ins.ts';
import { queueMail } from '../mail/queue-mail.ts';
import { announceRequestsOf } from '../site-access/notices.ts';
import { awaitsConfirmation, hasHadEnoughMail, issueLink, spendLink } from './links.ts';
import { demandGoodPassword, demandPassword, Typed } from './passwords.ts';
import { removeSecondFactor } from './sign-in/second-factor.ts';
import { countPublicCall } from './throttles.ts';

/** The request does the same work for every address. Only this job looks for the account. */
export const offerReset = defineJob<{ email: string }>({
  kind: 'offerPasswordReset',
  concurrency: 1,
  run: ({ email }, { platform: { system, config } }) =>
    system.transaction(async (store) => {
      const user = await store.find(User, { email });
      if (!user || user.status === 'INACTIVE' || (await hasHadEnoughMail(store, user.email))) return;
      if (!user.emailConfirmed && !(await awaitsConfirmation(store, user.id))) return;
      const link = await issueLink(store, config, user, 'RESET_PASSWORD');
      await queueMail(store, config, user.email, wording.resetPassword(link));
    }),
});

/** The way back in for a super admin with no password, no authenticator or no mail, open only to the server's operator. */
export async function offerRecovery({ system, config }: Platform): Promise<void> {
  if (!config.RECOVER_ADMIN) return;
  const user = await system.find(User, { email: config.RECOVER_ADMIN, ...SUPER_ADMIN_ROWS });
  if (!user) throw new SettingsError(`RECOVER_ADMIN: no super admin has the address ${config.RECOVER_ADMIN}.`);
  const link = await issueLink(system, config, user, 'RECOVER');
  console.log(
    `This link sets a new password for ${user.email} and removes their second factor. It works once:\n  ${link}`,
  );
}

export const passwordRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/account/reset-password-request',
    access: 'public',
    body: Type.Object({ Username: Type.Optional(Typed), username: Type.Optional(Typed) }),
    async handle({ body, ctx, platform }) {
      const email = (body.Username ?? body.username)?.trim();
      if (!email) throw invalidField('username', 'Email address is required');
      await countPublicCall(ctx.ip);
      await platform.system.enqueue(offerReset, { email });
    },
  }),
  route({
    method: 'POST',
    path: '/api/account/reset-password',
    access: 'public',
    body: Type.Object({ token: Typed, username: Typed, password: Typed }),
    async handle({ body: { token, username, password }, platform: { system, config } }) {
      await demandGoodPassword(config, password);
      await system.transaction(async (store) => {
        const { user, purpose } = await spendLink(store, { token, email: username }, ['RESET_PASSWORD', 'RECOVER']);
        // The link came by mail, so it proves the address as well as a confirmation would.
        const confirms = purpose === 'RESET_PASSWORD' && (await awaitsConfirmation(store, user.id));
        await store.update(User, user.id, { password, ...(confirms && { emailConfirmed: true }) });
        if (confirms) await announceRequestsOf(store, config, user.id);
        if (purpose === 'RECOVER') await removeSecondFactor(store, user.id);
      });
    },
  }),
  route({
    method: 'POST',
    path: '/api/account/password',
    access: 'user',
    body: Type.Object({ currentPassword: Typed, password: Typed }),
    async handle({ body, ctx, platform, store }) {
      const { userId, secondFactorDone } = signInIn(ctx);
      await demandPassword(platform, ctx, 'currentPassword', body.currentPassword);
      const user = await store.elevated().update(User, userId, { password: body.password });
      await beginSignIn(platform, ctx, user, { secondFactorDone });
    },
  }),
];
