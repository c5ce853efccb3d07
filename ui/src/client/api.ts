import { ApiError } from '@chordae/domain/errors.ts';
import { announceHold, announceSignInChange, nextSignInChange } from '../accounts/sign-in-events.ts';

type Scalar = string | number | boolean;
export type Parameters = Record<string, Scalar | readonly Scalar[] | null | undefined>;

export const CURRENT_USER_PATH = '/api/account/me';

export const xsrfToken = (): string => /(?:^|; )XSRF-TOKEN=([^;]*)/.exec(document.cookie)?.[1] ?? '';

export function withQuery(path: string, parameters: Parameters = {}): string {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, String(one)]),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

async function refusalOf(response: Response): Promise<ApiError> {
  // A proxy in front of a stopped server answers with a page of its own.
  const body = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  const { code = 'SERVER_ERROR', message, errors, ...details } = body;
  return new ApiError(response.status, code, message, errors, details);
}

const offline = (): ApiError => new ApiError(0, 'OFFLINE', 'The server cannot be reached.');

/** Sends again after a refusal that passes, and throws any other. */
async function accepted(
  path: string,
  method: string,
  send: () => Promise<Response>,
  isRetry = false,
): Promise<Response> {
  const response = await send();
  if (response.ok) return response;
  const refusal = await refusalOf(response);
  // Another installation on this machine may have replaced the cookie. The refusal has put ours back.
  if (refusal.code === 'XSRF' && !isRetry) return accepted(path, method, send, true);
  if (refusal.status === 423) {
    // The call waits behind the lock screen, so nothing is lost. A change is never sent on in someone else's name.
    const [sender, change] = [xsrfToken(), nextSignInChange()];
    announceHold();
    await change;
    if (method === 'GET' || xsrfToken() === sender) return accepted(path, method, send);
  }
  const asksWhoIsSignedIn = path === CURRENT_USER_PATH || path.startsWith('/api/authorization/');
  if (refusal.code === 'NOT_SIGNED_IN' && !asksWhoIsSignedIn) announceSignInChange();
  throw refusal;
}

/** `fetch` with the anti-forgery header. Anything but success throws an ApiError, with status 0 for no answer. */
export function request(path: string, init: RequestInit = {}): Promise<Response> {
  const { method = 'GET', signal } = init;
  return accepted(path, method, () => {
    const headers = new Headers(init.headers);
    if (method !== 'GET') headers.set('X-XSRF-TOKEN', xsrfToken());
    return fetch(path, { ...init, headers }).catch((error: unknown) => {
      throw signal?.aborted ? error : offline();
    });
  });
}

/** Posts a file as a request's body. Unlike `fetch`, this tells how much of it has gone, from 0 to 1. */
export async function postFile<Answer>(path: string, file: Blob, onProgress?: (sent: number) => void): Promise<Answer> {
  const response = await accepted(path, 'POST', async () => {
    const sending = new XMLHttpRequest();
    sending.open('POST', path);
    sending.setRequestHeader('X-XSRF-TOKEN', xsrfToken());
    sending.upload.addEventListener('progress', ({ loaded, total }) => onProgress?.(loaded / (total || 1)));
    await new Promise((resolve) => {
      sending.addEventListener('loadend', resolve);
      sending.send(file);
    });
    if (sending.status === 0) throw offline();
    return new Response(sending.responseText, { status: sending.status });
  });
  return response.json();
}

async function call<Answer>(method: string, path: string, body?: unknown, init?: RequestInit): Promise<Answer> {
  const json = body !== undefined && { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await request(path, { ...init, method, ...json });
  return response.status === 204 ? (undefined as Answer) : response.json();
}

export const api = {
  get: <Answer>(path: string, parameters?: Parameters, init?: RequestInit): Promise<Answer> =>
    call('GET', withQuery(path, parameters), undefined, init),
  post: <Answer>(path: string, body: unknown = {}, init?: RequestInit): Promise<Answer> =>
    call('POST', path, body, init),
  put: <Answer>(path: string, body: unknown, init?: RequestInit): Promise<Answer> => call('PUT', path, body, init),
  delete: (path: string): Promise<void> => call('DELETE', path),
};

export interface Page<Item> {
  data: Item[];
  totalCount: number;
}

/** An error in words for a person, with the fields' own messages where there are any. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return 'Something went wrong.';
  const ofFields = error instanceof ApiError ? error.errors.map(({ message }) => message) : [];
  return [...new Set([error.message, ...ofFields])].join(' ');
}
