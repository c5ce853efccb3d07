import type { UserActor } from '@chordae/domain/access/actor.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import type { ViewerSession } from '@chordae/domain/measurements/service-events.ts';
import Handlebars from 'handlebars';
import { SignJWT } from 'jose';
import { randomUUID } from 'node:crypto';
import Type from 'typebox';
import { publicAddress } from '../../platform/config.ts';
import { route, type Call, type Route } from '../../platform/route.ts';
import { unseal } from '../../platform/secrets.ts';
import { serviceOf, type ServiceRow } from './service.ts';

const TOKEN_MS = 5 * 60_000;
const OfStudy = Type.Object({ studyId: Type.String({ maxLength: 36 }) });

/** The viewer may run, but cannot lead the page elsewhere or open windows. */
const wrapper = Handlebars.compile(`<!doctype html>
<html lang="en"><title>{{name}}</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<iframe title="{{name}}" src="{{frameUrl}}" sandbox="allow-scripts allow-same-origin allow-forms"></iframe>
</html>`);

async function viewerFor({
  store,
  query,
  ctx,
}: Call<object, { studyId: string }>): Promise<{ study: Row<typeof Study>; service: ServiceRow; origin: string }> {
  const study = await store.get(Study, query.studyId, { action: 'measure' });
  const { site, service } = await serviceOf(store.elevated(), study.siteId);
  if (!site.us2ViewerEnabled || !service.frameUrl)
    throw conflict('NO_VIEWER', `${service.name}’s viewer is not enabled.`);
  if (!study.studyInstanceUID) throw conflict('NO_IMAGES', 'This study has no DICOM files.');
  const { origin, host } = new URL(service.frameUrl);
  if (host === ctx.host) throw conflict('NO_VIEWER', 'The service’s viewer cannot be at Chordae’s own address.');
  return { study, service, origin };
}

export const viewerRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/viewport/us2auth',
    access: 'user',
    documented: { summary: 'What to hand the measurement service’s viewer: a token for one user and one study' },
    query: OfStudy,
    async handle(call): Promise<ViewerSession> {
      const { store, platform } = call;
      const { study, service, origin } = await viewerFor(call);
      const [studyInstanceUid, expiry] = [study.studyInstanceUID!, new Date(Date.now() + TOKEN_MS)];
      const token = await new SignJWT({ studyInstanceUid, siteId: study.siteId })
        .setProtectedHeader({ alg: 'HS256' })
        .setIssuer(publicAddress(platform.config))
        .setAudience(origin)
        .setSubject((store.actor as UserActor).id)
        .setJti(randomUUID())
        .setIssuedAt()
        .setExpirationTime(expiry)
        .sign(Buffer.from(unseal(platform.config, service.signingKey!)));
      await store.audit({
        eventType: 'VIEW',
        eventDetail: `Opened in ${service.name}`,
        about: { entity: Study, row: study },
      });
      const auth = { type: 'auth', token, expiresAt: expiry.toISOString(), studyInstanceUid } as const;
      return { origin, codeMap: service.codeMap, auth };
    },
  }),
  route({
    method: 'GET',
    path: '/viewport/us2frame',
    access: 'user',
    documented: { summary: 'The one page whose content policy lets the service’s viewer in', answerType: 'text/html' },
    query: OfStudy,
    async handle(call) {
      const { service, origin } = await viewerFor(call);
      const policy = `default-src 'none'; style-src 'unsafe-inline'; frame-src ${origin}; frame-ancestors 'self'; base-uri 'none'`;
      call.ctx.set('Content-Security-Policy', policy);
      call.ctx.type = 'html';
      return wrapper({ name: service.name, frameUrl: service.frameUrl });
    },
  }),
];
