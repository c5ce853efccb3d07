import { localDate } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Measurement } from '@chordae/domain/entities/measurements.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { deriveValues, type Derived } from '@chordae/domain/measurements/derive.ts';
import { previousStudy, type StoredReading, type TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { ageOn, type Subject } from '@chordae/domain/measurements/subject.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';

type StudyRow = Row<typeof Study>;

/** Oldest first: ids grow with time. */
export function readingsOf(store: Store, where: Where<typeof Measurement>): Promise<StoredReading[]> {
  return store.list(Measurement, { where, orderBy: { id: 'asc' } });
}

/** Gives the day of any of this patient's studies, and the patient as they were on it. */
async function calendarOf(
  store: Store,
  patientId: string,
): Promise<(study: StudyRow) => Pick<TrendPoint, 'day' | 'subject'>> {
  const { gender, dob, siteId } = await store.get(Patient, patientId);
  const { timeZone } = await store.elevated().get(Site, siteId);
  return ({ studyDate }) => {
    const day = localDate(studyDate, timeZone);
    return { day, subject: { gender, age: ageOn(day, dob) } };
  };
}

export interface StudyValues extends Derived {
  study: StudyRow;
  subject: Subject;
  readings: StoredReading[];
}

/** A study's aggregated and computed values, as the given store and its transaction see them. */
export async function studyValues(store: Store, studyId: string): Promise<StudyValues> {
  const study = await store.get(Study, studyId);
  const { subject } = (await calendarOf(store, study.patientId))(study);
  const readings = await readingsOf(store, { studyId });
  return { study, subject, readings, ...deriveValues(readings, study.measurementStructure, subject) };
}

/** The patient's studies that have measurements, oldest first. */
export async function patientTrend(
  store: Store,
  patientId: string,
  among: Where<typeof Study> = {},
): Promise<TrendPoint[]> {
  const studies = await store.list(Study, { where: { ...among, patientId }, orderBy: { studyDate: 'asc', id: 'asc' } });
  if (studies.length === 0) return [];
  const calendar = await calendarOf(store, patientId);
  const readings = await readingsOf(store, { studyId: { $in: studies.map(({ id }) => id) } });
  const byStudy = Map.groupBy(readings, ({ studyId }) => studyId);
  return studies.flatMap((study) => {
    const own = byStudy.get(study.id);
    if (!own) return [];
    const { day, subject } = calendar(study);
    const { values } = deriveValues(own, study.measurementStructure, subject);
    return [{ studyId: study.id, studyDate: study.studyDate, day, subject, values }];
  });
}

/** The latest earlier study of the same patient in which the heart was measured. */
export async function previousValues(store: Store, { patientId, studyDate }: StudyRow): Promise<TrendPoint | null> {
  return previousStudy(await patientTrend(store, patientId, { studyDate: { $lt: studyDate } }), studyDate) ?? null;
}
