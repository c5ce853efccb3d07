import { formatCount } from './counts.ts';
import type { AuditEvent } from './entities/platform.ts';

/** One person's, device's or share link's dealings with one patient. */
export interface Viewer {
  id: string;
  userId: string | null;
  name: string;
  first: string;
  last: string;
  events: Partial<Record<AuditEvent, number>>;
}

export interface ChainCheck {
  /** The chain holds up to this entry. */
  checked: number;
  /** That entry's hash. */
  hash: string | null;
  total: number;
  /** What is wrong with the next entry. */
  fault: keyof typeof CHAIN_FAULTS | null;
}

const CHAIN_FAULTS = {
  MISSING: 'is missing',
  CHANGED: 'has been changed',
  CUT_OFF: 'and any after it have been cut off',
  REPLACED: 'is not the one whose hash was kept',
};

/** An entry's number and hash, as a check gives them for keeping. */
export const KEPT_CHECK = /^\s*\d{1,10}\s+[\da-f]{64}\s*$/;

export function chainVerdict({ checked, fault }: ChainCheck): string {
  if (!fault) return `All ${formatCount(checked)} entries are intact`;
  return `Entry ${formatCount(checked + 1)} ${CHAIN_FAULTS[fault]}`;
}
