import { mean } from 'es-toolkit/math';
import Type, { type Static } from 'typebox';
import { roundTo } from '../measurements/rounding.ts';

export const MAX_READINGS = 1000;
export const USUAL_SLEEP = { asleepFrom: '22:00', asleepUntil: '06:00' };

const CLOCK = '([01]\\d|2[0-3]):[0-5]\\d';
const DAY = '(19|20)\\d\\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])';
const clock = Type.String({ pattern: `^${CLOCK}$` });
const figure = Type.Number({ minimum: 0, maximum: 999 });

const Reading = Type.Object({
  /** As the recorder's clock showed it: `2026-03-02T09:30`. */
  at: Type.String({ pattern: `^${DAY}T${CLOCK}$` }),
  systolic: figure,
  diastolic: figure,
  heartRate: Type.Union([figure, Type.Null()]),
  /** By the recorder, or by a person. */
  excluded: Type.Boolean(),
});
export type Reading = Static<typeof Reading>;

/** An ambulatory pressure recording, as a report holds it. */
export const Ambulatory = Type.Object({
  readings: Type.Array(Reading, { minItems: 1, maxItems: MAX_READINGS }),
  /** Attempts that gave no pressure. */
  failed: Type.Integer({ minimum: 0, maximum: 100_000 }),
  asleepFrom: clock,
  asleepUntil: clock,
});
export type Ambulatory = Static<typeof Ambulatory>;

export const PERIODS = { whole: '24-hour', awake: 'Awake', asleep: 'Asleep' };
export type Period = keyof typeof PERIODS;

export const isPossible = ({ systolic, diastolic }: Reading): boolean =>
  systolic >= 50 && systolic <= 300 && diastolic >= 25 && diastolic <= 200 && systolic - diastolic >= 10;
export const isUsed = (reading: Reading): boolean => !reading.excluded && isPossible(reading);

/** Sleep includes its first minute and not its last. It may cross midnight or, for a night worker, not. */
export function isAsleep(at: string, { asleepFrom, asleepUntil }: typeof USUAL_SLEEP): boolean {
  const time = at.slice(11);
  const [started, unfinished] = [time >= asleepFrom, time < asleepUntil];
  return asleepFrom <= asleepUntil ? started && unfinished : started || unfinished;
}

export function readingsIn(record: Ambulatory, period: Period): Reading[] {
  return record.readings
    .filter(isUsed)
    .filter(({ at }) => period === 'whole' || isAsleep(at, record) === (period === 'asleep'));
}

export interface Means {
  systolic: number;
  diastolic: number;
  heartRate: number | undefined;
}

/** Every reading counts alike. Unrounded. */
export function meansOf(readings: Reading[]): Means | undefined {
  if (readings.length === 0) return undefined;
  const rates = readings.flatMap(({ heartRate }) => heartRate || []);
  return {
    systolic: mean(readings.map(({ systolic }) => systolic)),
    diastolic: mean(readings.map(({ diastolic }) => diastolic)),
    heartRate: rates.length > 0 ? mean(rates) : undefined,
  };
}

export const printedPressure = ({ systolic, diastolic }: Pick<Means, 'systolic' | 'diastolic'>): string =>
  `${roundTo(systolic, 0)}/${roundTo(diastolic, 0)}`;

/** The recorder's clock knows no zone, so its times are compared as if they were UTC. */
export const minutesOf = (at: string): number => Date.parse(`${at}Z`) / 60_000;
export const atOf = (minutes: number): string => new Date(minutes * 60_000).toISOString().slice(0, 16);

/** In minutes, from the first reading to the last. */
export function extentOf({ readings }: Ambulatory): [from: number, to: number] {
  const times = readings.map(({ at }) => minutesOf(at));
  return [Math.min(...times), Math.max(...times)];
}

/** Keeps nothing that a caller added, and puts the readings in order. */
export function ambulatoryFrom({ readings, failed, asleepFrom, asleepUntil }: Ambulatory): Ambulatory {
  return {
    readings: readings
      .map(({ at, systolic, diastolic, heartRate, excluded }) => ({ at, systolic, diastolic, heartRate, excluded }))
      .toSorted((a, b) => a.at.localeCompare(b.at)),
    failed,
    asleepFrom,
    asleepUntil,
  };
}

/** What the import call answers. */
export interface ImportedReadings extends Pick<Ambulatory, 'readings' | 'failed'> {
  /** The patient id that the file gives above its table, if any. */
  patientId: string | null;
}
