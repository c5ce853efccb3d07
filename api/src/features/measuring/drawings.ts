import { StudyFile } from '@chordae/domain/entities/files.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import type { AssignedDrawing } from '@chordae/domain/measuring/drawing.ts';
import { readingsFrom, type DrawnReading } from '@chordae/domain/measuring/drawn-readings.ts';
import { measure } from '@chordae/domain/measuring/tools.ts';
import { normaliseStage } from '@chordae/domain/measurements/readings.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import type { Store } from '../../data/store.ts';
import { addReading, changeReading, removeReading } from '../measurements/edits.ts';
import { measurableKey } from '../measurements/input.ts';
import { editing } from '../measurements/lock.ts';
import { readingsOf } from '../measurements/study-values.ts';

async function storedReadings(store: Store, studyId: string, drawingId: string): Promise<StoredReading[]> {
  const drawn = await readingsOf(store, { studyId, source: 'VIEWER' });
  return drawn.filter(({ drawing }) => drawing?.id === drawingId);
}

/** The browser sends points and never a value: the numbers come from the calibration stored with the image. */
async function recompute(store: Store, studyId: string, given: AssignedDrawing): Promise<DrawnReading[]> {
  const key = measurableKey(given.name);
  const image = (await store.find(StudyFile, { id: given.studyFileId, studyId }))?.image;
  if (!image) throw invalidField('studyFileId', 'That is not an image of this study.');
  if (given.frame > image.frameCount) throw invalidField('frame', `The last frame is ${image.frameCount}.`);
  const measured = measure(image, given);
  if ('problem' in measured) throw invalidField('points', measured.problem);
  const readings = readingsFrom(key, given.tool, measured);
  if ('problem' in readings) throw invalidField('name', readings.problem);
  return readings;
}

/** Stores a drawing's readings. Saving it again adjusts them, or replaces them if it now stands for something else. */
export function saveDrawing(store: Store, studyId: string, given: AssignedDrawing): Promise<StoredReading[]> {
  const { id, tool, points, handles, studyFileId, frame } = given;
  const drawing = { id, tool, points, handles };
  const stage = normaliseStage(given.stage);
  return editing(store, studyId, async (elevated) => {
    const wanted = await recompute(elevated, studyId, given);
    const stored = await storedReadings(elevated, studyId, id);
    const isAdjustment = stored.some(
      (old) => old.name === given.name && old.stage === stage && old.studyFileId === studyFileId && old.frame === frame,
    );
    for (const old of stored) {
      const adjusted = isAdjustment && wanted.find(({ name }) => name === old.name);
      if (adjusted) await changeReading(elevated, old.id, { ...adjusted, drawing });
      else await removeReading(elevated, old.id);
    }
    // An adjustment adds nothing, so a trace's peak that a person removed stays removed.
    for (const reading of isAdjustment ? [] : wanted) {
      await addReading(elevated, { ...reading, studyId, stage, source: 'VIEWER', studyFileId, frame, drawing });
    }
    return storedReadings(elevated, studyId, id);
  });
}

export function removeDrawing(store: Store, studyId: string, drawingId: string): Promise<void> {
  return editing(store, studyId, async (elevated) => {
    const stored = await storedReadings(elevated, studyId, drawingId);
    if (stored.length === 0) throw notFound('Drawing');
    for (const { id } of stored) await removeReading(elevated, id);
  });
}
