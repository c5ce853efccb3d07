import { Setting } from '@chordae/domain/entities/platform.ts';
import type { Feature } from './feature.ts';
import { route, type Route } from './route.ts';

export function healthRoute(features: Feature[]): Route {
  const checks: NonNullable<Feature['health']> = { database: ({ system }) => system.count(Setting) };
  for (const feature of features) Object.assign(checks, feature.health);
  return route({
    method: 'GET',
    path: '/api/health',
    access: 'public',
    async handle({ ctx, platform }) {
      if (platform.peers) checks.valkey = () => platform.peers!.ping();
      const states = await Promise.all(
        Object.entries(checks).map(([part, check]) =>
          check(platform).then(
            () => [part, 'up'],
            () => [part, 'down'],
          ),
        ),
      );
      const isUp = states.every(([, state]) => state === 'up');
      ctx.status = isUp ? 200 : 503;
      return { status: isUp ? 'up' : 'down', parts: Object.fromEntries(states) };
    },
  });
}
