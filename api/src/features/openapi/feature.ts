import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { shareCookie } from '../../platform/identity/share-keys.ts';
import { cookieName } from '../../platform/identity/sign-ins.ts';
import { openApiDocument } from './document.ts';

export const openApi: Feature = {
  routes: [
    route({
      method: 'GET',
      path: '/api/openapi.json',
      access: 'user',
      documented: { summary: 'This document' },
      handle: ({ platform }) =>
        openApiDocument(platform.routes, { signIn: cookieName(platform.config), shareLink: shareCookie(platform) }),
    }),
  ],
};
