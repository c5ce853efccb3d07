import { NORMAL_INTERVALS, type Intervals } from './beat.ts';

/** `at` and `seconds` count from the start of the recording. */
interface Episode {
  kind: 'pause' | 'tachycardia' | 'fibrillation';
  at: number;
  seconds: number;
}

export interface Rhythm extends Partial<Intervals> {
  /** Beats a minute. */
  rate?: number;
  /** Slower by night, swaying with breath, with a QT that follows the rate and a wandering baseline. */
  lifelike?: boolean;
  episodes?: Episode[];
}

export interface Beat extends Intervals {
  /** The onset of its QRS, in seconds. */
  at: number;
}

const FIRST_BEAT = 0.4;
const TACHYCARDIA_RATE = 150;

/** Without end. A pause takes the place of the interval after the first beat at or past its time. */
export function* beatsOf(rhythm: Rhythm, startHour = 9): Generator<Beat, never> {
  const { rate = 60, lifelike, episodes = [], ...chosen } = rhythm;
  const intervals = { ...NORMAL_INTERVALS, ...chosen };
  for (let [at, before, count] = [FIRST_BEAT, -1, 0]; ; count++) {
    const within = (kind: Episode['kind']): boolean =>
      episodes.some((episode) => episode.kind === kind && at >= episode.at && at < episode.at + episode.seconds);
    const daily = 0.17 * Math.cos(((startHour + at / 3600 - 15) / 12) * Math.PI);
    const effort = 0.07 * Math.sin(at / 431) * Math.sin(at / 1013) + 0.3 * Math.max(Math.sin(at / 2900), 0) ** 40;
    let rr = 60 / (rate * (lifelike ? 1 + daily + effort + 0.03 * Math.sin(at * 1.5) : 1));
    const [isFast, isFibrillating] = [within('tachycardia'), within('fibrillation')];
    if (isFast) rr = 60 / TACHYCARDIA_RATE;
    if (isFibrillating) rr = 0.4 + 0.45 * ((Math.sin(count) * 43_758.5453) % 1) ** 2;
    const qt =
      lifelike || isFast || isFibrillating ? Math.round((intervals.qt * Math.cbrt(rr)) / 10) * 10 : intervals.qt;
    yield { at, pr: isFast || isFibrillating ? 0 : intervals.pr, qrs: intervals.qrs, qt };
    const pause = episodes.find((episode) => episode.kind === 'pause' && before < episode.at && episode.at <= at);
    [before, at] = [at, at + (pause?.seconds ?? rr)];
  }
}
