import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Drawing } from '@chordae/domain/measuring/drawing.ts';
import { CATALOGUE, isMeasurementKey, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';

export interface Assignment {
  name: MeasurementKey;
  stage: Stage;
}

/** A drawing on a frame. It is stored once it is assigned, and until then is only the reader's scratch work. */
export interface Sketch extends Drawing, Pick<Clip, 'studyFileId'> {
  frame: number;
  assignment: Assignment | null;
}

/** A trace's readings share one drawing, which goes by the first of them. */
export function storedSketches(readings: StoredReading[]): Sketch[] {
  const sketches = new Map<string, Sketch>();
  for (const { drawing, studyFileId, frame, name, stage } of readings) {
    if (!drawing || !studyFileId || !frame || !isMeasurementKey(name) || sketches.has(drawing.id)) continue;
    sketches.set(drawing.id, { ...drawing, studyFileId, frame, assignment: { name, stage } });
  }
  return [...sketches.values()];
}

export function titleOf({ name, stage }: Assignment): string {
  return stage === null ? CATALOGUE[name].label : `${CATALOGUE[name].label} (${stage})`;
}
