import type { Clip } from '../images/clip.ts';
import { timelineOf, wrap } from './timeline.ts';

/** One heartbeat of a loop. It may run past the loop's end and on into its start. */
export interface Beat {
  startMs: number;
  durationMs: number;
}

export type BeatSource = Pick<Clip, 'frameDurationsMs' | 'rWaveTimesMs' | 'heartRate'>;

/** What is left after the last R wave counts as a beat when it is this close to the others' length. */
const WHOLE_BEAT_TOLERANCE = 0.15;

const meanDuration = (beats: Beat[]): number =>
  beats.reduce((sum: number, beat: Beat) => sum + beat.durationMs, 0) / beats.length;

/** A loop's whole beats: from R wave to R wave where they are recorded, and otherwise from the loop's start. */
export function beatsOf({ frameDurationsMs, rWaveTimesMs, heartRate }: BeatSource): Beat[] {
  const loopMs = timelineOf(frameDurationsMs).durationMs;
  if (loopMs === 0) return [];
  const waves = [...new Set(rWaveTimesMs)]
    .filter((time: number) => time >= 0 && time <= loopMs)
    .toSorted((a: number, b: number) => a - b);
  const first = waves[0] ?? 0;
  const last = waves.at(-1) ?? 0;

  if (waves.length < 2) {
    const count = Math.min(frameDurationsMs.length, Math.max(1, Math.round((loopMs * (heartRate ?? 0)) / 60_000)));
    const durationMs = loopMs / count;
    return Array.from({ length: count }, (_: unknown, i: number) => ({ startMs: first + i * durationMs, durationMs }));
  }

  const beats = waves
    .slice(0, -1)
    .map((startMs: number, i: number) => ({ startMs, durationMs: (waves[i + 1] ?? last) - startMs }));
  const rest = { startMs: last, durationMs: loopMs - last + first };
  const isWhole = Math.abs(rest.durationMs / meanDuration(beats) - 1) <= WHOLE_BEAT_TOLERANCE;
  return isWhole ? [...beats, rest] : beats;
}

/** Where a loop is when the shared clock has counted `phase` beats. */
export function timeAtPhase(beats: Beat[], phase: number): number {
  const beat = beats[wrap(Math.floor(phase), beats.length)];
  return beat ? beat.startMs + wrap(phase, 1) * beat.durationMs : 0;
}

/** The reverse of `timeAtPhase`. A time outside the whole beats is placed as if the rhythm went on. */
export function phaseAtTime(beats: Beat[], timeMs: number): number {
  const index = Math.max(
    0,
    beats.findLastIndex((beat: Beat) => beat.startMs <= timeMs),
  );
  const beat = beats[index];
  return beat ? index + (timeMs - beat.startMs) / beat.durationMs : 0;
}

/** Loops that beat together follow the slowest heart, so that none is ever played faster than life. */
export function sharedBeatMs(loops: Beat[][]): number {
  return Math.max(0, ...loops.filter((beats: Beat[]) => beats.length > 0).map(meanDuration));
}

/** The speed at which a loop plays when its beats are stretched to `beatMs`: 1 is true speed. */
export function retimedSpeed(beats: Beat[], beatMs: number): number {
  return beats.length === 0 ? 1 : meanDuration(beats) / beatMs;
}
