import type { Role, Who } from './roles.ts';
import type { World } from './world.ts';

interface Aim {
  /** Those left out come from the world: `:id` is a record of the entity in the path. */
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean>;
  /** Valid in shape, or the refusal would be a 400 that proves nothing. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface RouteLine {
  /** These get any answer but 401, 403, 404 or 5xx. Everyone else gets 401, 403 or 404. */
  who: Who;
  /** Runs once for all the refused, and again for each admitted role, so it may make what the call uses up. */
  aim?: (world: World, role?: Role) => Aim | Promise<Aim>;
  /** A search: the others may be answered too, as long as it is with nothing of this site. */
  narrows?: true;
  /** Only the last of the admitted roles is tried. */
  costly?: true;
  /** The call ends or locks the sign-in that makes it. */
  endsSignIn?: true;
  /** What the answer is meant to tell, though no other may. */
  tells?: 'siteName' | 'secret';
}

export interface EntityLine {
  /** An action that is left out is open to nobody. */
  read?: Who;
  create?: Who;
  update?: Who;
  delete?: Who;
  /** The entity's own actions, as each record lists them. */
  actions?: Record<string, Who>;
  /** The record is made from the declaration. These replace the values that it would get. */
  values?: (world: World) => object | Promise<object>;
  /** The id of a record of the world to use instead. It is never deleted, and creating is not tried. */
  existing?: (world: World) => string | Promise<string>;
}

type Several<Line> = Line | Line[];

/** Who may do what, written from the product's rules and never from the code that enforces them. */
export interface Table {
  routes?: Record<string, Who | Several<RouteLine>>;
  /** `internal`: the server's own, which no call knows of. */
  entities?: Record<string, Several<EntityLine> | 'internal'>;
}

/** The same line for several routes. */
export const each = <Line>(routes: string[], line: Line) => Object.fromEntries(routes.map((route) => [route, line]));
export const getAndPost = (...paths: string[]) => paths.flatMap((path) => [`GET ${path}`, `POST ${path}`]);
export const all = (who: Who) => ({ read: who, create: who, update: who, delete: who });

export function routeLines(given: Who | Several<RouteLine>): RouteLine[] {
  const list = [given].flat();
  return typeof list[0] === 'object' ? (list as RouteLine[]) : [{ who: given as Who }];
}
