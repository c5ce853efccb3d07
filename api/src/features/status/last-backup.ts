import type { LastBackup } from '@chordae/domain/status.ts';
import { readSetting, writeSetting } from '../../data/settings.ts';
import type { Store } from '../../data/store.ts';

const SETTING = 'lastBackup';

export async function lastBackup(system: Store): Promise<LastBackup | null> {
  return JSON.parse((await readSetting(system, SETTING)) ?? 'null') as LastBackup | null;
}

/** A run that wrote no backup leaves the time of the last one that did. */
export async function recordBackup(
  system: Store,
  { folder, problem, taken }: { folder: string; problem: string | null; taken?: string },
): Promise<void> {
  const tried = new Date().toISOString();
  const record: LastBackup = { tried, folder, problem, taken: taken ?? (await lastBackup(system))?.taken ?? null };
  await writeSetting(system, SETTING, JSON.stringify(record));
}
