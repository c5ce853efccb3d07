import { Setting } from '@chordae/domain/entities/platform.ts';
import type { Feature, Platform } from './feature.ts';
import { route, type Route } from './route.ts';

export async function checkParts(features: Feature[], platform: Platform): ReturnType<Platform['parts']> {
  const { peers } = platform;
  const checks: NonNullable<Feature['health']> = { database: ({ system }) => system.count(Setting) };
  for (const feature of features) Object.assign(checks, feature.health);
  if (peers) checks.valkey = () => peers.ping();
  const states = await Promise.all(
    Object.entries(checks).map(([part, check]) =>
      check(platform).then(
        () => [part, 'up'],
        () => [part, 'down'],
      ),
    ),
  );
  return Object.fromEntries(states);
}

export const healthRoute: Route = route({
  method: 'GET',
  path: '/api/health',
  access: 'public',
  async handle({ ctx, platform }) {
    const parts = await platform.parts();
    const isUp = Object.values(parts).every((state) => state === 'up');
    ctx.status = isUp ? 200 : 503;
    return { status: isUp ? 'up' : 'down', parts };
  },
});
