import { monthNumber, parseDate } from '@chordae/domain/dates.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { atOf, minutesOf } from '@chordae/domain/holter/ambulatory.ts';

const DAY = 24 * 60;
const LONGEST_DAYS = 8;
const CLOCK = /(?:^|[ T,])(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?\s*(Z|UTC|[+-]\d\d:?\d\d)?$/i;

interface Stamp {
  /** Of its line. */
  number: number;
  text: string;
}

function split({ number, text }: Stamp): { date: string; minute: number } {
  const clock = CLOCK.exec(text);
  const [, hours, minutes, half, zone] = clock ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  if (!(hour <= 24 && Number(minutes) < 60))
    throw invalidField('file', `Line ${number}: “${text.slice(0, 40)}” has no time of day, such as 09:30.`);
  if (zone && /^(Z|UTC)$/i.test(zone))
    throw invalidField(
      'file',
      `Line ${number}: the times are in UTC. Export them in local time, which sleep is judged by.`,
    );
  // A spreadsheet gives a date cell a time of its own.
  const date = text
    .slice(0, clock?.index)
    .replace(/[ T]00:00(:00)?$/, '')
    .trim();
  return { date, minute: hour * 60 + Number(minutes) };
}

function dateIn(text: string, monthFirst: boolean): string | null {
  const compact = /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1);
  const parts = compact ?? text.replace(/^(mon|tue|wed|thu|fri|sat|sun)\p{L}*/iu, '').match(/\d+|\p{L}{3,}/gu) ?? [];
  if (parts.length !== 3) return null;
  const named = parts.findIndex((part) => /\D/.test(part));
  const [a = '', b = '', c = ''] = parts.map((part, index) => (index === named ? `${monthNumber(part)}` : part));
  if (a.length === 4) return parseDate(`${c}/${b}/${a}`);
  const year = c.length === 2 ? `20${c}` : c;
  return parseDate(named === 0 || (named === -1 && monthFirst) ? `${b}/${a}/${year}` : `${a}/${b}/${year}`);
}

/** Each stamp as `2026-03-02T09:30`. A time without a date follows the one before it, starting on the study's day. */
export function timesOf(stamps: Stamp[], studyDay: string): string[] {
  if (stamps.length === 0) return [];
  const parts = stamps.map(split);
  const studyMidnight = minutesOf(`${studyDay}T00:00`);

  function read(monthFirst: boolean): number[] {
    let before = studyMidnight;
    return parts.map(({ date, minute }) => {
      const sameDay = before - (before % DAY) + minute;
      // An hour back is a clock that was put back, not another day.
      if (!date) return (before = sameDay < before - 60 ? sameDay + DAY : sameDay);
      return (before = minutesOf(`${dateIn(date, monthFirst)}T00:00`) + minute);
    });
  }

  const ways = [read(false), read(true)];
  const daysOf = (times: number[]): number => (Math.max(...times) - Math.min(...times)) / DAY;
  const daysFromStudy = (times: number[]): number => Math.abs(Math.min(...times) - studyMidnight) / DAY;
  const [best, other] = ways
    .filter((times) => daysOf(times) <= LONGEST_DAYS)
    .toSorted((a, b) => daysFromStudy(a) - daysFromStudy(b));
  if (best && (!other || other[0] === best[0] || daysFromStudy(best) <= LONGEST_DAYS)) return best.map(atOf);
  if (best) {
    const message = `“${parts[0]?.date}” could be day first or month first, and neither is near the study’s date. Write it as 2026-03-02.`;
    throw invalidField('file', message);
  }
  const unread = stamps[Math.max(...ways.map((times) => times.findIndex(Number.isNaN)))];
  if (unread && ways.every((times) => times.some(Number.isNaN)))
    throw invalidField('file', `Line ${unread.number}: “${unread.text.slice(0, 40)}” has no date such as 02/03/2026.`);
  throw invalidField(
    'file',
    `The readings span more than ${LONGEST_DAYS} days. Export one recording, with its dates, oldest first.`,
  );
}
