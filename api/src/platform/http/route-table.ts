import type { Feature } from '../feature.ts';
import { healthRoute } from '../health.ts';
import type { Route } from '../route.ts';

/** The same for two routes that answer the same calls, whatever they name their parameters. */
export const routeKey = (method: string, path: string): string => `${method} ${path.replaceAll(/:\w+/g, ':')}`;

/** Every route in the order of matching. Of two at one path the first holds, and may borrow the other's description. */
export function routeTable(features: Feature[]): Route[] {
  const table = new Map<string, Route>();
  for (const route of [healthRoute, ...features.flatMap((feature) => feature.routes ?? [])]) {
    const key = routeKey(route.method, route.path);
    const holder = table.get(key);
    const { summary, answer } = route.documented ?? {};
    table.set(key, holder ? { ...holder, documented: { summary, answer, ...holder.documented } } : route);
  }
  return [...table.values()];
}
