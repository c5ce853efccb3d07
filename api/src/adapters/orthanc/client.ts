import { ApiError } from '@chordae/domain/errors.ts';
import { Agent } from 'undici';

/** Orthanc keeps a connection for 1 s, and the default margin of 2 s would close each one after a single call. */
const dispatcher = new Agent({ keepAliveTimeout: 700, keepAliveTimeoutThreshold: 300 });

export interface OrthancAccess {
  ORTHANC_URL: string;
  ORTHANC_USER: string;
  ORTHANC_PASSWORD: string;
}

export class OrthancRefusal extends Error {
  readonly status: number;

  constructor(method: string, path: string, status: number) {
    super(`Orthanc answered ${status} to ${method} ${path}`);
    this.status = status;
  }
}

export async function callOrthanc(access: OrthancAccess, path: string, request: RequestInit = {}): Promise<Response> {
  const authorization = `Basic ${btoa(`${access.ORTHANC_USER}:${access.ORTHANC_PASSWORD}`)}`;
  // While it may follow a redirect, fetch keeps all that it has sent in memory.
  const options = { ...request, headers: { authorization }, dispatcher, redirect: 'error' } as RequestInit;
  const send = (): Promise<Response> => fetch(access.ORTHANC_URL + path, options);
  // Orthanc closes an idle connection unannounced, sometimes just as it is used again. Each call is harmless to repeat.
  const response = await send()
    .catch(send)
    .catch(() => {
      throw new ApiError(503, 'IMAGE_STORE_DOWN', 'The image store is not answering. Try again in a moment.');
    });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new OrthancRefusal(request.method ?? 'GET', path, response.status);
}

export async function askOrthanc<Answer>(access: OrthancAccess, path: string, request?: RequestInit): Promise<Answer> {
  return (await (await callOrthanc(access, path, request)).json()) as Answer;
}

/** For a `catch`: what Orthanc does not have is undefined, and any other failure stands. */
export function ifMissing(error: unknown): undefined {
  if (error instanceof OrthancRefusal && error.status === 404) return undefined;
  throw error;
}
