import { ApiError } from '@chordae/domain/errors.ts';
import * as oidc from 'openid-client';
import { publicAddress, type Config } from '../../../platform/config.ts';

/** What the browser keeps, sealed, while it is away at the provider. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  /** The provider must ask who the user is, and not go by a session of its own. */
  afresh: boolean;
}

export interface Identity {
  issuer: string;
  subject: string;
  verifiedEmail: string | undefined;
  usedSecondFactor: boolean;
}

/** How long ago a "fresh" sign-in at the provider may be, in seconds. */
const FRESH_SECONDS = 60;
const returnAddress = (config: Config): string => `${publicAddress(config)}/login/sso`;

let discovered: Promise<oidc.Configuration> | undefined;

function provider({ OIDC_ISSUER, OIDC_CLIENT_ID = '', OIDC_CLIENT_SECRET }: Config): Promise<oidc.Configuration> {
  if (!OIDC_ISSUER) throw new ApiError(404, 'NOT_FOUND', 'Single sign-on is not set up here.');
  const issuer = new URL(OIDC_ISSUER);
  // The settings allow plain HTTP to this machine only.
  const execute = [
    oidc.enableNonRepudiationChecks,
    ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
  ];
  discovered ??= oidc
    .discovery(issuer, OIDC_CLIENT_ID, undefined, oidc.ClientSecretBasic(OIDC_CLIENT_SECRET), { execute, timeout: 10 })
    .catch((error: Error) => {
      discovered = undefined;
      throw new ApiError(502, 'SSO_UNAVAILABLE', `The single sign-on provider cannot be reached: ${error.message}`);
    });
  return discovered;
}

export async function beginAttempt(
  config: Config,
  afresh: boolean,
  hint?: string,
): Promise<{ attempt: Attempt; url: string }> {
  const attempt = {
    state: oidc.randomState(),
    nonce: oidc.randomNonce(),
    verifier: oidc.randomPKCECodeVerifier(),
    afresh,
  };
  const url = oidc.buildAuthorizationUrl(await provider(config), {
    redirect_uri: returnAddress(config),
    scope: 'openid email',
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: 'S256',
    ...(afresh && { prompt: 'login', max_age: String(FRESH_SECONDS) }),
    ...(hint && { login_hint: hint }),
  });
  return { attempt, url: url.href };
}

/** `query` is what the provider sent the browser back with. Throws unless all of it checks out. */
export async function identityFrom(config: Config, attempt: Attempt, query: string): Promise<Identity> {
  const server = await provider(config);
  const url = new URL(returnAddress(config));
  url.search = query;
  const tokens = await oidc.authorizationCodeGrant(server, url, {
    expectedState: attempt.state,
    expectedNonce: attempt.nonce,
    pkceCodeVerifier: attempt.verifier,
    ...(attempt.afresh && { maxAge: FRESH_SECONDS }),
  });
  const claims = tokens.claims() as oidc.IDToken;
  const { email, email_verified: verified } = claims.email
    ? claims
    : await oidc.fetchUserInfo(server, tokens.access_token, claims.sub);
  return {
    issuer: claims.iss,
    subject: claims.sub,
    verifiedEmail: typeof email === 'string' && (verified === true || config.OIDC_TRUST_EMAIL) ? email : undefined,
    usedSecondFactor: Array.isArray(claims.amr) && claims.amr.includes('mfa'),
  };
}
