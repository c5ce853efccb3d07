import { DAY_MS } from '../time.ts';

export type Grain = 'day' | 'week' | 'month';

/** Plain dates, both included. */
export interface Span {
  from: string;
  to: string;
}

export const LONGEST_SPAN_DAYS = 3660;

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export const daysIn = ({ from, to }: Span): number => (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;

export function grainOf(span: Span): Grain {
  const days = daysIn(span);
  return days <= 45 ? 'day' : days <= 200 ? 'week' : 'month';
}

const BEGINS: Record<Grain, (date: string) => boolean> = {
  day: () => true,
  week: (date) => new Date(date).getUTCDay() === 1,
  month: (date) => date.endsWith('-01'),
};

/** Days, weeks from Monday or calendar months. The first and the last may be cut short. */
export function periodsOf(span: Span): Span[] {
  const days = Array.from({ length: daysIn(span) }, (_, index) => addDays(span.from, index));
  const begins = BEGINS[grainOf(span)];
  const starts = days.filter((date, index) => index === 0 || begins(date));
  return starts.map((from, index) => {
    const next = starts[index + 1];
    return { from, to: next ? addDays(next, -1) : span.to };
  });
}

/** The last so many periods, the one under way included. */
export function lastPeriods(today: string, count: number, grain: Grain): Span {
  let from = addDays(today, 1);
  for (let found = 0; found < count; found += Number(BEGINS[grain](from))) from = addDays(from, -1);
  return { from, to: today };
}
