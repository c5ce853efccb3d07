import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

export interface Person {
  email: string;
  email_verified: boolean;
  /** How the provider says that they proved who they are. */
  amr?: string[];
}

const CLIENT = { client_id: 'chordae', client_secret: 'a-secret-for-tests-only' };
const FORM = `<!doctype html><link rel="icon" href="data:,"><form method="post">
  <label>Staff number <input name="subject"></label><button>Continue</button></form>`;

/** The oidc-provider library as a hospital's provider. Its sign-in page takes any key of `people`. */
export async function startIdentityProvider(returnAddress: string) {
  const people = new Map<string, Person>();
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [returnAddress] }],
    jwks: { keys: [key] },
    cookies: { keys: [CLIENT.client_secret] },
    claims: { openid: ['sub', 'amr'], email: ['email', 'email_verified'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_ctx, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
  });
  provider.use(async (ctx, next) => {
    if (!ctx.path.startsWith('/interaction/')) return next();
    if (ctx.method === 'GET') return void (ctx.body = FORM);
    const accountId = new URLSearchParams(await text(ctx.req)).get('subject') ?? '';
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email');
    const result = { login: { accountId, amr: people.get(accountId)?.amr }, consent: { grantId: await grant.save() } };
    ctx.status = 303;
    ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
  });
  const answer = provider.callback();
  server.on('request', (request, response) => void answer(request, response));

  /** Does what a browser does at the provider, and answers the query that it is sent back with. */
  async function visit(start: string, subject: string): Promise<string> {
    const cookies: string[] = [];
    let url = new URL(start);
    while (url.origin === issuer) {
      const form = url.pathname.startsWith('/interaction/') && { method: 'POST', body: `subject=${subject}` };
      const response = await fetch(url, { redirect: 'manual', headers: { cookie: cookies.join('; ') }, ...form });
      cookies.unshift(...response.headers.getSetCookie().map((line) => line.replace(/;.*/, '')));
      const next = response.headers.get('location');
      if (!next) throw new Error(`The provider answered ${response.status}: ${await response.text()}`);
      url = new URL(next, url);
    }
    return url.search;
  }

  return {
    settings: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: CLIENT.client_id, OIDC_CLIENT_SECRET: CLIENT.client_secret },
    people,
    visit,
    stop: () => server.close().closeAllConnections(),
  };
}
