import { get } from 'node:http';
import { get as getSecurely } from 'node:https';

/** Whether a GET of a part on this machine succeeds just now. Its certificate names its public address, not this one. */
export function answers(url: string, headers: Record<string, string> = {}): Promise<boolean> {
  const options = { headers, agent: false, rejectUnauthorized: false, signal: AbortSignal.timeout(5000) };
  return new Promise((resolve) => {
    (url.startsWith('https:') ? getSecurely : get)(url, options, (response) =>
      resolve(response.resume().statusCode === 200),
    ).on('error', () => resolve(false));
  });
}
