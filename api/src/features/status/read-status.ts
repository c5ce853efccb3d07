import { Job } from '@chordae/domain/entities/platform.ts';
import { Process } from '@chordae/domain/entities/processes.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { concernsOf, OVERDUE_JOB_MINUTES, type Facts, type KindOfJob, type Status } from '@chordae/domain/status.ts';
import { nowIso } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';
import { SUPER_ADMIN_ROWS } from '../../platform/identity/actors.ts';
import type { Platform } from '../../platform/feature.ts';
import { maySignIn } from '../../platform/identity/sign-ins.ts';
import { lastBackup } from './last-backup.ts';
import { quietSenders } from './quiet-senders.ts';
import { undelivered } from './undelivered.ts';

/** One that waits behind another, or for an outside party, is not the workers' fault. */
const JOB_STATE = `case
  when status = 'FAILED' then 'failed'
  when running and runAt > utc_timestamp(3) then 'running'
  when orderKey is null and lane is null and runAt < utc_timestamp(3) - interval ${OVERDUE_JOB_MINUTES} minute then 'overdue'
  else 'waiting' end`;

async function jobsByKind(system: Store): Promise<KindOfJob[]> {
  // A reminder that is set for next month does not wait yet.
  const isDue = { $or: [{ attempts: { $gt: 0 } }, { runAt: { $lte: nowIso() } }] };
  const groups = await system.tally<{ kind: string; state: string }>(Job, isDue, { kind: 'kind', state: JOB_STATE });
  const kinds = [...Map.groupBy(groups, ({ kind }) => kind)].map(([kind, own]) => {
    const count = (wanted: string): number => own.find(({ state }) => state === wanted)?.count ?? 0;
    const overdue = count('overdue');
    return { kind, running: count('running'), waiting: count('waiting') + overdue, overdue, failed: count('failed') };
  });
  return kinds.toSorted((a, b) => b.failed - a.failed || a.kind.localeCompare(b.kind));
}

export async function alertRecipients({ system, config }: Platform): Promise<string[]> {
  if (!config.SMTP_URL) return [];
  if (config.ALERT_EMAIL) return [config.ALERT_EMAIL];
  return (await system.list(User, { where: SUPER_ADMIN_ROWS })).filter(maySignIn).map(({ email }) => email);
}

export async function readStatus(platform: Platform): Promise<Status> {
  const { system, config } = platform;
  const sites = await system.list(Site, { fields: ['siteName'] });
  const siteNames = new Map(sites.map(({ id, siteName }) => [id, siteName]));
  const facts: Facts = {
    parts: await platform.parts(),
    installed: (await system.find(User, {}, { orderBy: { id: 'asc' } }))?.created ?? nowIso(),
    processes: await system.list(Process, { orderBy: { name: 'asc' } }),
    jobs: await jobsByKind(system),
    backup: await lastBackup(system),
    backupHours: config.DEMO ? 0 : config.BACKUP_ALERT_HOURS,
    undelivered: await undelivered(system, siteNames),
    quietSenders: await quietSenders(platform, siteNames),
    at: nowIso(),
  };
  return { ...facts, concerns: concernsOf(facts), alertsGoTo: await alertRecipients(platform) };
}
