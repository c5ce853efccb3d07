import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { forbidden, invalidField } from '@chordae/domain/errors.ts';
import { userName } from '@chordae/domain/names.ts';
import { invitation } from '@chordae/templates/mail/accounts.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { unseal } from '../../platform/secrets.ts';
import { maySignIn } from '../../platform/identity/sign-ins.ts';
import { userOf } from '../accounts/current-user.ts';
import { Typed } from '../accounts/passwords.ts';
import { countInvitation } from '../accounts/throttles.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';
import { admitToSite, Level } from './requests.ts';

/** Only a working account can be invited in. Otherwise an admin could claim a pending or deactivated one as theirs. */
async function workingAccount(store: Store, email: string): Promise<Row<typeof User> | undefined> {
  const user = await store.elevated().find(User, { email });
  return user && maySignIn(user) ? user : undefined;
}

export const invitationRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/UserEntity/CheckUserEmail/:email',
    access: 'user',
    async handle({ store, params, ctx }) {
      const { id, superAdmin, sites } = userOf(store);
      if (!superAdmin && !sites.some(({ siteId }) => store.may(Site, 'update', { id: siteId }))) throw forbidden();
      await countInvitation(id);
      const user = await workingAccount(store, params.email.trim());
      ctx.type = 'json';
      return JSON.stringify(user ? { name: userName(user), userType: user.userType } : '');
    },
  }),
  route({
    method: 'POST',
    path: '/api/entity/UserSiteRequestEntity/SendSiteAccess',
    access: 'user',
    body: Type.Object({
      siteId: Typed,
      email: Type.String({ format: 'email', maxLength: 255 }),
      accessLevel: Type.Optional(Type.Union([Level, Type.Null()])),
    }),
    async handle({ store, body: { siteId, email, accessLevel }, platform: { config } }) {
      await store.get(Site, siteId, { action: 'update' });
      await countInvitation(userOf(store).id);
      return store.elevated().transaction(async (tx) => {
        const site = await tx.get(Site, siteId);
        const user = await workingAccount(tx, email);
        if (user) {
          if (!accessLevel) throw invalidField('accessLevel', 'Access Level is required.');
          await admitToSite(tx, config, user, site, accessLevel);
        } else {
          const accessKey = unseal(config, site.accessKey);
          const link = linkTo(config, `/register#${new URLSearchParams({ siteId: accessKey, email })}`);
          await queueMail(tx, config, email, invitation(userOf(tx).name, site.siteName, accessKey, link));
          await tx.audit({
            eventType: 'EXPORT',
            eventDetail: `Unique Site ID sent to ${email}`,
            about: { entity: Site, row: site },
          });
        }
        return { granted: user !== undefined };
      });
    },
  }),
];
