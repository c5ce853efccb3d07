import { ApiError, notFound } from '@chordae/domain/errors.ts';
import { AREAS, isSilent, type Status } from '@chordae/domain/status.ts';
import { once } from 'es-toolkit';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { diskSpace } from '../../platform/disk.ts';
import type { Platform } from '../../platform/feature.ts';
import { processMetrics } from '../../platform/metrics.ts';
import { route, type Route } from '../../platform/route.ts';
import { hashToken } from '../../platform/secrets.ts';
import { readStatus } from './read-status.ts';

type Sample = [labels: Record<string, string>, value: number];

/** Watching the event loop has a cost, so it begins with the first scrape. */
const watchRuntime = once(() => collectDefaultMetrics({ register: processMetrics }));

function gauge(registry: Registry, name: string, help: string, samples: Sample[] | number): void {
  const all: Sample[] = typeof samples === 'number' ? [[{}, samples]] : samples;
  const labelNames = Object.keys(all[0]?.[0] ?? {});
  const metric = new Gauge({ name: `chordae_${name}`, help, labelNames, registers: [registry] });
  for (const [labels, value] of all) metric.set(labels, value);
}

function addInstallation(registry: Registry, status: Status, { jobs: definitions }: Platform): void {
  const { at, jobs, backup, concerns, processes } = status;
  const kinds = new Set([...definitions, ...jobs].map(({ kind }) => kind));
  const jobCounts = [...kinds].flatMap((kind) =>
    (['running', 'waiting', 'overdue', 'failed'] as const).map((state): Sample => [
      { kind, state },
      jobs.find((each) => each.kind === kind)?.[state] ?? 0,
    ]),
  );
  const byArea = AREAS.map((area): Sample => [{ area }, concerns.filter((each) => each.area === area).length]);
  const backupSeconds = backup?.taken ? Date.parse(backup.taken) / 1000 : 0;
  gauge(registry, 'concerns', 'What the status page says needs attention.', byArea);
  gauge(registry, 'jobs', 'Jobs in the queue. The overdue are among the waiting.', jobCounts);
  gauge(registry, 'processes', 'Processes that report in.', processes.filter((each) => !isSilent(each, at)).length);
  gauge(registry, 'undelivered', 'Deliveries that failed or stalled.', status.undelivered.count);
  gauge(registry, 'quiet_senders', 'Carts and gateways that have gone quiet.', status.quietSenders.length);
  gauge(registry, 'last_backup_timestamp_seconds', 'The moment that the last backup holds, or 0.', backupSeconds);
}

async function metricsOf(platform: Platform): Promise<string> {
  const registry = new Registry();
  const parts = await platform.parts();
  const { freeBytes, totalBytes } = await diskSpace(platform.config.DATA_DIR);
  const states = Object.entries(parts).map(([part, state]): Sample => [{ part }, Number(state === 'up')]);
  gauge(registry, 'part_up', 'Whether this process reaches the part.', states);
  gauge(registry, 'disk_free_bytes', 'Free space on the disk of the data folder.', freeBytes);
  gauge(registry, 'disk_size_bytes', 'The size of that disk.', totalBytes);
  if (parts.database === 'up') addInstallation(registry, await readStatus(platform), platform);
  watchRuntime();
  return Registry.merge([registry, processMetrics]).metrics();
}

export const metricsRoute: Route = route({
  method: 'GET',
  path: '/metrics',
  access: 'public',
  documented: {
    summary: 'Prometheus metrics, for a caller whose bearer token is METRICS_TOKEN',
    answerType: 'text/plain',
  },
  async handle({ ctx, platform }) {
    const { METRICS_TOKEN } = platform.config;
    if (!METRICS_TOKEN) throw notFound('GET /metrics');
    if (hashToken(ctx.get('Authorization')) !== hashToken(`Bearer ${METRICS_TOKEN}`))
      throw new ApiError(401, 'NOT_SIGNED_IN', 'Send METRICS_TOKEN as Authorization: Bearer <token>.');
    ctx.body = await metricsOf(platform);
    ctx.set('Content-Type', processMetrics.contentType);
  },
});
