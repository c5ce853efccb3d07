import type { Measurement } from '../entities/measurements.ts';
import type { Row } from '../entities/model/entity.ts';
import { CATALOGUE } from './catalogue.ts';
import type { MeasurementValue } from './derive.ts';
import type { MeasurementStructure } from './readings.ts';
import type { UnusedItem } from './sr/mapping.ts';
import type { Subject } from './subject.ts';

export type StoredReading = Row<typeof Measurement>;

/** A study's measurements, as `GET /api/entity/StudyEntity/{id}/measurements` answers. */
export interface MeasurementSheet {
  data: MeasurementValue[];
  /** Oldest first. With the next two, they are all that `data` is derived from. */
  readings: StoredReading[];
  measurementStructure: MeasurementStructure;
  subject: Subject;
  /** Why this user cannot change them, or null. */
  readOnly: string | null;
  unused: UnusedItem[];
  /** Why each of the cart's reports that gave nothing could not be read. */
  unreadable: string[];
  /** The cart's reports hold changes that the lock kept out or that a newer mapping gives. */
  importWaiting: boolean;
}

/** One study of the patient's, with its values. */
export interface TrendPoint {
  studyId: string;
  studyDate: string;
  /** Its date at the site. */
  day: string;
  subject: Subject;
  values: MeasurementValue[];
}

/** The latest study before that instant in which the heart, and not only the patient's size, was measured. */
export function previousStudy(trend: TrendPoint[], before: string): TrendPoint | undefined {
  return trend.findLast(
    ({ studyDate, values }) => studyDate < before && values.some(({ key }) => CATALOGUE[key].group !== 'General'),
  );
}
