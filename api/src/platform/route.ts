import type { Context } from 'koa';
import type { Static, TSchema } from 'typebox';
import type { Store } from '../data/store.ts';
import type { Platform } from './feature.ts';

type ParamNames<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<`/${Rest}`>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export interface Call<Params = Record<string, string>, Query = unknown, Body = unknown> {
  /** Acts as the caller. */
  store: Store;
  params: Params;
  query: Query;
  body: Body;
  /** Reads the file that is the request's body. */
  upload: () => Promise<Buffer>;
  ctx: Context;
  platform: Platform;
}

interface RouteDefinition<Path extends string, Query extends TSchema, Body extends TSchema> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: Path;
  /**
   * Who may call at all. Which rows they reach is the store's business.
   * `evenLocked` takes any sign-in, also one that waits for a password or a code, and gives it a visitor's store.
   * A `reader` is a user or an opened share link.
   */
  access: 'public' | 'evenLocked' | 'reader' | 'user' | 'superAdmin' | 'device' | 'userOrDevice';
  /** A site's API token may call it too. */
  orApiToken?: true;
  /** What the OpenAPI document cannot work out from the rest. */
  documented?: { summary?: string; body?: object; bodyType?: string; answer?: object; answerType?: string };
  query?: Query;
  /** Of a JSON body. Without it the request's stream is left unread, for the handler. */
  body?: Body;
  /** What it returns is the answer. A handler that sets `ctx.body` itself returns nothing. */
  handle: (call: Call<Record<ParamNames<Path>, string>, Static<Query>, Static<Body>>) => unknown;
}

export interface Route extends Omit<RouteDefinition<string, TSchema, TSchema>, 'handle'> {
  handle: (call: Call) => unknown;
}

export function route<Path extends string, Query extends TSchema, Body extends TSchema>(
  definition: RouteDefinition<Path, Query, Body>,
): Route {
  return definition as unknown as Route;
}
