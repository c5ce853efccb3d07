import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import { TERMS_NOT_ACCEPTED } from '@chordae/domain/shares.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { admit } from '../../platform/identity/admission.ts';
import { route, type Route } from '../../platform/route.ts';
import { liveLink, shareActor, shareCookie, sharePass } from '../../platform/identity/share-keys.ts';
import { isPassword, Typed } from '../accounts/passwords.ts';
import { countCode } from '../accounts/throttles.ts';

const PATH = '/api/entity/ShareLinkEntity';
/** 256 bits in base64url, which no record's id looks like. */
const KEY = /^[\w-]{43}$/;

async function demandPasscode(visitor: Store, link: Row<typeof ShareLink>, typed = ''): Promise<void> {
  if (!typed) throw invalidField('passcode', 'Enter the passcode that the sender gave you.');
  const forgive = await countCode(link.id);
  if (await isPassword(link.passcode, typed)) return forgive();
  await visitor.audit({
    eventType: 'SIGN_IN_FAILED',
    eventDetail: 'A wrong passcode',
    about: { entity: ShareLink, row: link },
  });
  throw invalidField('passcode', 'The passcode is wrong.');
}

export const visitorRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${PATH}/:id`,
    access: 'public',
    documented: { summary: 'With a share key, what it opens. With an id, the record, for a signed-in user' },
    async handle({ params: { id }, ctx, platform }) {
      if (KEY.test(id)) {
        const link = await liveLink(platform, id);
        if (!link) throw notFound('The share link');
        return {
          studyId: link.studyId,
          expiryDate: link.expiryDate,
          revoked: link.revoked,
          hasPasscode: link.hasPasscode,
        };
      }
      const store = platform.storeFor(await admit(platform, ctx, { method: 'GET', access: 'user' }));
      return store.present(ShareLink, await store.get(ShareLink, id));
    },
  }),
  route({
    method: 'POST',
    path: `${PATH}/OpenShareLink`,
    access: 'public',
    body: Type.Object({
      studyId: Type.String(),
      shareKey: Type.String(),
      acceptTerms: Type.Optional(Type.Boolean()),
      passcode: Type.Optional(Typed),
    }),
    documented: { summary: "Accept a link's terms. The cookie that it sets opens the study" },
    async handle({ body, ctx, platform }) {
      const link = await liveLink(platform, body.shareKey);
      if (link?.studyId !== body.studyId) throw notFound('The share link');
      if (!body.acceptTerms) throw invalidField('acceptTerms', TERMS_NOT_ACCEPTED);
      const visitor = platform.storeFor(await shareActor(platform, link));
      if (link.passcode) await demandPasscode(visitor, link, body.passcode?.trim());
      await visitor.elevated().transaction(async (store) => {
        const { countVisited, termsAccepted } = await store.get(ShareLink, link.id, { lock: true });
        const now = new Date().toISOString();
        const visit = { countVisited: countVisited + 1, lastVisited: now, termsAccepted: termsAccepted ?? now };
        await store.update(ShareLink, link.id, visit);
      });
      ctx.cookies.set(shareCookie(platform), sharePass(link, body.shareKey), { sameSite: 'lax' });
      return { studyId: link.studyId, expiryDate: link.expiryDate };
    },
  }),
];
