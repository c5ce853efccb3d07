import type { Asset } from '../entities/assets.ts';
import type { StudyType } from '../entities/choices.ts';
import type { Presented } from '../entities/model/entity.ts';
import type { Handout } from '../entities/recorders.ts';
import type { StudyRecord } from '../worklist/records.ts';
import type { UnmatchedReason } from './matching.ts';

/** The studies for which a patient takes a recorder home, and the days for which they usually keep it. */
export const DAYS_WORN: Partial<Record<StudyType, number>> = {
  HOLTERTWENTYFOURHR: 1,
  HOLTERFORTYEIGHTHR: 2,
  HOLTEREXTENDED: 7,
  AMBULATORY_BP: 1,
  EVENT_MONITOR: 28,
};

export const RECORDER_STATES = { AVAILABLE: 'Available', OUT: 'Out', OVERDUE: 'Overdue' };
export type RecorderState = keyof typeof RECORDER_STATES;

export type HandoutRecord = Presented<typeof Handout> & {
  assetIdentity: string;
  study: StudyRecord;
  /** Why its recording was not processed, or its PDF not taken. */
  problem: string | null;
};

export type RecorderRecord = Presented<typeof Asset> & {
  state: RecorderState;
  /** Where its recordings are placed, within the analysis folder. */
  folder: string;
  handout: HandoutRecord | null;
};

export type UploadOutcome =
  | { studyFileId: string; study: StudyRecord }
  | { unmatchedFileId: string; reason: UnmatchedReason };

/** One name, whatever was typed, under the site's id: never a path that leaves the site's folder. */
export function folderOf(asset: {
  siteId: string | null;
  cardiologsFolder: string | null;
  assetIdentity: string;
}): string {
  const name = (asset.cardiologsFolder ?? asset.assetIdentity).slice(0, 100).replaceAll(/[^\w .-]|^[. ]|[. ]$/g, '_');
  return `${asset.siteId}/${name}`;
}
