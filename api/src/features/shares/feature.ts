import type { NewRow } from '@chordae/domain/entities/model/entity.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { defaultExpiry } from '@chordae/domain/shares.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { hashToken, newToken } from '../../platform/secrets.ts';
import { userOf } from '../accounts/current-user.ts';
import { countInvitation } from '../accounts/throttles.ts';
import { AnyRecord } from '../entities/record-routes.ts';
import { inputSchema } from '../entities/record-schemas.ts';
import { linkTo } from '../mail/queue-mail.ts';
import { agreementRoute } from './agreement.ts';
import { linkRules } from './link-rules.ts';
import { mailLink, noticeExpiry } from './notices.ts';
import { sharedStudyRoutes } from './shared-study.ts';
import { visitorRoutes } from './visitor-routes.ts';

const PATH = '/api/entity/ShareLinkEntity';

export const shares: Feature = {
  hooks: linkRules,
  jobs: [noticeExpiry],
  routes: [
    route({
      method: 'POST',
      path: PATH,
      access: 'user',
      body: AnyRecord,
      documented: {
        summary: 'Make a link and mail it. Only this answer has its shareKey',
        body: inputSchema(ShareLink, 'create'),
      },
      async handle({ store: caller, body, platform: { config } }) {
        const sharer = userOf(caller);
        await countInvitation(sharer.id);
        const expiryDate = body.expiryDate ?? defaultExpiry(new Date().toISOString());
        return caller.transaction(async (store) => {
          const { id } = await store.create(ShareLink, { ...body, expiryDate } as NewRow<typeof ShareLink>);
          const shareKey = newToken();
          const row = await store
            .elevated()
            .update(ShareLink, id, { keyHash: hashToken(shareKey), sharedBy: sharer.name });
          const shareUrl = linkTo(config, `/studypage/${row.studyId}/${shareKey}`);
          await mailLink(store, config, row, shareUrl);
          const eventDetail = `With ${row.emailAddress} until ${row.expiryDate}, under the confidentiality agreement`;
          await store.audit({ eventType: 'SHARE', eventDetail, about: { entity: ShareLink, row } });
          return {
            ...store.present(ShareLink, row),
            shareKey,
            shareUrl,
            mailStatus: config.SMTP_URL ? 'QUEUED' : 'KEPT',
          };
        });
      },
    }),
    route({
      method: 'POST',
      path: `${PATH}/RevokeShareLink/:id`,
      access: 'user',
      handle: async ({ store, params }) =>
        store.present(ShareLink, await store.update(ShareLink, params.id, { revoked: true })),
    }),
    ...visitorRoutes,
    ...sharedStudyRoutes,
    agreementRoute,
  ],
};
