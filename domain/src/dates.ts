import { TZDate } from '@date-fns/tz';
import { DAY_MS, nowIso } from './time.ts';

/** An instant as a site's clock shows it: `2027-01-02T13:04:05.000+10:00`. */
export function zonedIso(instant: string, timeZone: string): string {
  return new TZDate(Date.parse(instant), timeZone).toISOString();
}

/** The calendar date at a site when that instant fell. */
export function localDate(instant: string, timeZone: string): string {
  return zonedIso(instant, timeZone).slice(0, 10);
}

export const todayIn = (timeZone: string): string => localDate(nowIso(), timeZone);

/** The instant at which a site's clock showed that date and time. Days past a month's end roll over. */
export function instantAt(date: string, time: string, timeZone: string, daysLater = 0): string {
  const [year = 0, month = 1, day = 1] = date.split('-').map(Number);
  const [hour = 0, minute = 0, second = 0] = time.split(':').map(Number);
  const whole = new TZDate(year, month - 1, day + daysLater, hour, minute, Math.floor(second), timeZone);
  return new Date(whole.getTime() + Math.round((second % 1) * 1000)).toISOString();
}

export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** From 1, by the first three letters of its name in any case. 0 if it is no month. */
export const monthNumber = (name: string): number =>
  MONTHS.findIndex((month) => month.toLowerCase() === name.slice(0, 3).toLowerCase()) + 1;

/** A plain date, such as a birth date, as dd/MM/yyyy. */
export function formatDate(date: string): string {
  return date.split('-').toReversed().join('/');
}

/** The plain date that a person typed day first, or null if there is no such day. */
export function parseDate(typed: string): string | null {
  const [, day = '', month = '', year] = /^(\d{1,2})[/. -](\d{1,2})[/. -](\d{4})$/.exec(typed.trim()) ?? [];
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return new Date(date).toJSON()?.startsWith(date) ? date : null;
}

export function formatDateTime(instant: string, timeZone: string): string {
  const zoned = zonedIso(instant, timeZone);
  return `${formatDate(zoned.slice(0, 10))} ${zoned.slice(11, 16)}`;
}

function monthsBetween(from: string, to: string): number {
  const [fromYear = 0, fromMonth = 0, fromDay = 0] = from.split('-').map(Number);
  const [toYear = 0, toMonth = 0, toDay = 0] = to.split('-').map(Number);
  return (toYear - fromYear) * 12 + (toMonth - fromMonth) - (toDay < fromDay ? 1 : 0);
}

export const ADULT_AGE = 18;

/** Completed years between two plain dates. */
export function ageInYears(dob: string, on: string): number {
  return Math.floor(monthsBetween(dob, on) / 12);
}

/** `64 y`; under two years `7 mo`; under two months `12 d`. */
export function formatAge(dob: string, on: string): string {
  const months = monthsBetween(dob, on);
  if (months >= 24) return `${ageInYears(dob, on)} y`;
  return months >= 2 ? `${months} mo` : `${Math.round((Date.parse(on) - Date.parse(dob)) / DAY_MS)} d`;
}
