import { sumBy } from 'es-toolkit/math';
import { counted } from './counts.ts';
import type { Row } from './entities/model/entity.ts';
import type { Process } from './entities/processes.ts';
import { formatSize } from './sizes.ts';
import { HOUR_MS, MINUTE_MS } from './time.ts';

export const STATUS_PATH = '/api/status';

const SILENT_PROCESS_MS = MINUTE_MS;
export const OVERDUE_JOB_MINUTES = 15;
/** A tenth of a very large disk is still plenty. */
const LOW_DISK = { share: 0.1, atMostBytes: 100e9 };

const PART_NAMES: Record<string, string> = {
  database: 'Database',
  orthanc: 'Image store',
  chromium: 'PDF printer',
  files: 'Documents',
  valkey: 'Valkey',
};
export const partName = (part: string): string => PART_NAMES[part] ?? part;

export interface LastBackup {
  /** When a backup was last tried, where to, and what went wrong with it. */
  tried: string;
  folder: string;
  problem: string | null;
  /** The moment that the latest backup holds. */
  taken: string | null;
}

export interface Undelivered {
  studyId: string;
  siteName: string;
  to: 'HL7' | 'PACS';
  hasFailed: boolean;
  since: string;
}

export interface QuietSender {
  id: string;
  kind: 'cart' | 'gateway';
  name: string;
  siteName: string;
  lastHeard: string;
}

export interface KindOfJob {
  kind: string;
  running: number;
  waiting: number;
  /** Among those waiting: due for a long time, and not begun. */
  overdue: number;
  failed: number;
}

export interface Facts {
  at: string;
  /** When the first user was made. */
  installed: string;
  parts: Record<string, 'up' | 'down'>;
  processes: Row<typeof Process>[];
  jobs: KindOfJob[];
  backup: LastBackup | null;
  /** 0 where nobody is to be reminded. */
  backupHours: number;
  undelivered: { count: number; latest: Undelivered[] };
  quietSenders: QuietSender[];
}

export const AREAS = ['parts', 'disk', 'queue', 'backup', 'deliveries', 'senders'] as const;

/** Something that a person must see to. It names no patient, since it is mailed. */
export interface Concern {
  area: (typeof AREAS)[number];
  /** The same for as long as the trouble lasts, while its figures change. */
  key: string;
  text: string;
}

export interface Status extends Facts {
  concerns: Concern[];
  /** Empty where no mail can leave. */
  alertsGoTo: string[];
}

export const isSilent = ({ lastHeard }: Row<typeof Process>, at: string): boolean =>
  Date.parse(at) - Date.parse(lastHeard) > SILENT_PROCESS_MS;

export const isLowOnDisk = ({ freeBytes, totalBytes }: { freeBytes: number; totalBytes: number }): boolean =>
  freeBytes < Math.min(totalBytes * LOW_DISK.share, LOW_DISK.atMostBytes);

export function formatSpan(from: string, to: string): string {
  const minutes = Math.max(Math.floor((Date.parse(to) - Date.parse(from)) / MINUTE_MS), 0);
  if (minutes < 1) return 'under a minute';
  if (minutes < 120) return counted(minutes, 'minute');
  return minutes < 48 * 60 ? counted(Math.floor(minutes / 60), 'hour') : counted(Math.floor(minutes / 1440), 'day');
}

export function concernsOf(facts: Facts): Concern[] {
  const { at, processes, backup, undelivered } = facts;
  const concerns: Concern[] = [];
  const add = (area: Concern['area'], subject: string, text: string): number =>
    concerns.push({ area, key: `${area} ${subject}`, text });

  const heard = processes.filter((process) => !isSilent(process, at));
  const downHere = Object.keys(facts.parts).filter((part) => facts.parts[part] === 'down');
  for (const part of new Set([...downHere, ...heard.flatMap(({ partsDown }) => partsDown)]))
    add('parts', part, `${partName(part)} is not answering.`);
  for (const { name, lastHeard } of processes.filter((process) => !heard.includes(process)))
    add('parts', name, `The process at ${name} has been silent for ${formatSpan(lastHeard, at)}.`);
  if (heard.length > 0 && heard.every(({ role }) => role === 'api' || role === 'orthanc'))
    add('parts', 'worker', 'No worker is running, so no image is taken in and no report is sent.');
  for (const { name, freeBytes } of heard.filter(isLowOnDisk))
    add('disk', name, `The disk at ${name} has ${formatSize(freeBytes)} left.`);

  const total = (state: 'failed' | 'overdue'): number => sumBy(facts.jobs, (kind) => kind[state]);
  if (total('failed') > 0) add('queue', 'failed', `${counted(total('failed'), 'job')} failed for good.`);
  if (total('overdue') > 0)
    add('queue', 'overdue', `${counted(total('overdue'), 'job')} waited over ${OVERDUE_JOB_MINUTES} minutes to begin.`);

  if (backup?.problem) add('backup', 'failed', `The last backup went wrong: ${backup.problem}`);
  const safeUntil = backup?.taken ?? facts.installed;
  if (facts.backupHours > 0 && Date.parse(at) - Date.parse(safeUntil) > facts.backupHours * HOUR_MS)
    add(
      'backup',
      'old',
      backup?.taken ? `The last backup is ${formatSpan(safeUntil, at)} old.` : 'There is no backup.',
    );

  if (undelivered.count > 0)
    add('deliveries', 'failed', `${counted(undelivered.count, 'delivery')} failed or stalled.`);
  for (const { id, kind, name, siteName, lastHeard } of facts.quietSenders)
    add('senders', id, `The ${kind} ${name} of ${siteName} has been quiet for ${formatSpan(lastHeard, at)}.`);
  return concerns;
}
