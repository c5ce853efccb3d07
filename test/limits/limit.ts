import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Answer, ApiClient } from '../support/api-client.ts';
import { createClinic, type Clinic } from '../support/clinic.ts';
import { eventually } from '../support/eventually.ts';
import { startInstallation, type OwnInstallation } from '../support/installation.ts';

/** One row of docs/limits.md. */
interface Limit {
  /** Tries an input of this size. Answers what the caller is told. */
  at: (size: number) => Promise<Answer | string>;
  /** Ten times the usual size, or the limit itself where that is less. */
  large: number;
  past: number;
  says: RegExp;
  /** What the large one is told, where that is not a status of 2xx. */
  passes?: RegExp;
  /** Even the refusal is left to `npm run test:limits`. */
  slow?: true;
}

export type Limits = (clinic: () => Clinic) => Record<string, Limit>;

const HEAP_MEGABYTES = 384;

export const startCapped = (env: NodeJS.ProcessEnv): Promise<OwnInstallation> =>
  startInstallation({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}`, ...env } });

/** For a limit that needs other settings than the rest. */
export async function withSettings<Result>(env: NodeJS.ProcessEnv, use: (clinic: Clinic) => Promise<Result>) {
  const installation = await startCapped(env);
  return createClinic({}, installation)
    .then(use)
    .finally(() => installation.stop());
}

export const ENTITY = '/api/entity';
export const many = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));

export const wordsOf = (answer: Answer | string): string =>
  typeof answer === 'string'
    ? answer
    : `${answer.status} ${Buffer.isBuffer(answer.body) ? '' : JSON.stringify(answer.body)}`;

/** The last of that many calls, made in turn. */
export async function lastOf<Result>(count: number, call: (index: number) => Promise<Result>): Promise<Result> {
  for (let index = 0; index < count - 1; index++) await call(index);
  return call(count - 1);
}

/** Sends a file by C-STORE to a new site, and answers why it is held, or that it is in its study. */
export async function fromCart({ installation }: Clinic, send: (aETitle: string) => Promise<void>): Promise<string> {
  const { admin, site } = await createClinic({}, installation);
  await send(site.aETitle);
  const first = async (entity: string) => (await admin.get(`${ENTITY}/${entity}?siteId=${site.id}`)).data[0];
  return eventually(async () => ((await first('StudyFileEntity')) ? '200' : (await first('ArrivalEntity')).detail));
}

/** Posts that many bytes, which are `start` and then zeros. Without `start`, only the length is stated. */
export async function postBytes(api: ApiClient, path: string, bytes: number, headers = {}, start?: Buffer) {
  const call = request(api.url + path, {
    method: 'POST',
    headers: { ...api.headers, ...headers, 'Content-Length': bytes },
  });
  call.on('error', () => {}).flushHeaders();
  if (start) Readable.from(paddedTo(bytes, start)).pipe(call);
  const [response] = await once(call, 'response');
  return `${response.statusCode} ${await text(response).finally(() => call.destroy())}`;
}

function* paddedTo(bytes: number, start: Buffer): Generator<Buffer> {
  const zeros = Buffer.alloc(1 << 20);
  yield start;
  for (let left = bytes - start.length; left > 0; left -= zeros.length) yield zeros.subarray(0, left);
}
