import { ApiError } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import { readBytes } from './read-upload.ts';

export const JSON_LIMITS = { bytes: 2_000_000, visitorBytes: 20_000, depth: 32, values: 200_000 };
const SLOWEST_BODY_MS = 60_000;

const bad = (code: string, message: string): ApiError => new ApiError(400, code, message);

/** Level by level, since whatever reads the value later would do it by recursion. */
export function refuseUnwieldyJson(value: unknown): void {
  const isNested = (item: unknown): item is object =>
    Array.isArray(item) || (item instanceof Object && Object.getPrototypeOf(item) === Object.prototype);
  for (let [level, depth, count] = [[value].filter(isNested), 1, 0]; level.length > 0; depth++) {
    if (depth > JSON_LIMITS.depth) throw bad('TOO_DEEP', `The JSON nests more than ${JSON_LIMITS.depth} deep.`);
    if (level.some((item) => Object.hasOwn(item, '__proto__'))) throw bad('BAD_REQUEST', 'No key may be __proto__.');
    const values = level.flatMap((item): unknown[] => Object.values(item));
    count += values.length;
    if (count > JSON_LIMITS.values) throw bad('TOO_MANY', `The JSON holds more than ${JSON_LIMITS.values} values.`);
    level = values.filter(isNested);
  }
}

/** The request's JSON, or `{}` if it has no body. */
export async function readJson(ctx: Context, limit: number): Promise<unknown> {
  const patience = setTimeout(() => ctx.req.destroy(), SLOWEST_BODY_MS);
  const bytes = await readBytes(ctx, limit, 'request').finally(() => clearTimeout(patience));
  if (bytes.length === 0) return {};
  // A form on another site can send any type but this one.
  if (!ctx.is('json'))
    throw new ApiError(415, 'NOT_JSON', 'Send the body as JSON, with Content-Type: application/json.');
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw bad('BAD_REQUEST', `The body is not valid JSON: ${(error as Error).message}`);
  }
  refuseUnwieldyJson(value);
  return value;
}
