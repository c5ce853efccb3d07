import type { Concern } from '@chordae/domain/status.ts';
import { DAY_MS } from '@chordae/domain/time.ts';

const REMINDER_MS = DAY_MS;

/** What the last mail said. */
export interface Told {
  at: number;
  concerns: Record<string, string>;
}

export interface News {
  begun: string[];
  lasting: string[];
  ended: string[];
  told: Told;
}

/**
 * What is worth a mail, if anything. A change counts once two looks in a row agree on it, so that a part which restarts
 * or flickers sends none. What lasts is told again each day.
 */
export function newsOf(told: Told, before: Concern[], now: Concern[], at: number): News | undefined {
  const isIn = (concerns: Concern[], key: string): boolean => concerns.some((concern) => concern.key === key);
  const begun = now.filter(({ key }) => !(key in told.concerns) && isIn(before, key));
  const [ended, lasting]: [string[], Record<string, string>] = [[], {}];
  for (const [key, text] of Object.entries(told.concerns)) {
    if (isIn(now, key) || isIn(before, key)) lasting[key] = now.find((concern) => concern.key === key)?.text ?? text;
    else ended.push(text);
  }
  const isReminderDue = Object.keys(lasting).length > 0 && at - told.at >= REMINDER_MS;
  if (begun.length === 0 && ended.length === 0 && !isReminderDue) return undefined;
  const concerns = { ...lasting, ...Object.fromEntries(begun.map(({ key, text }) => [key, text])) };
  return { begun: begun.map(({ text }) => text), lasting: Object.values(lasting), ended, told: { at, concerns } };
}
