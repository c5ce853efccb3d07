import { sum } from 'es-toolkit/math';
import type { Gender, ReportStatus, StudyType } from '../entities/choices.ts';
import type { Grain, Span } from './periods.ts';

export interface Turnaround {
  signed: number;
  withinTarget: number;
  medianHours: number | null;
  p90Hours: number | null;
}

type Volume = Partial<Record<StudyType, number>>;

interface PeriodFigures extends Span, Turnaround {
  volume: Volume;
  /** Arrived and not yet signed, when the period ended. */
  backlog: number;
}

export interface SiteInsight {
  targetHours: number;
  grain: Grain;
  periods: PeriodFigures[];
  turnaround: Turnaround;
  /** The studies that are unsigned now, by how long they have waited. The first band is within the target. */
  waiting: { overHours: number; upToHours: number | null; count: number }[];
}

export interface LogbookEntry {
  id: string;
  date: string;
  siteName: string;
  studyType: StudyType;
  accessionNumber: string | null;
  age: string | null;
  gender: Gender;
  sonographer: string | null;
  reportingDoctor: string | null;
  reportStatus: ReportStatus;
}

export interface Logbook {
  data: LogbookEntry[];
  totalCount: number;
  volume: Volume;
}

/** So many studies that took that long. */
export interface Took {
  hours: number;
  inTime: number;
  count: number;
}

/** Percentiles are by nearest rank, so each is a time that a study really took. */
export function turnaroundOf(groups: Took[]): Turnaround {
  const signed = sum(groups.map(({ count }) => count));
  const ordered = groups.toSorted((a, b) => a.hours - b.hours);
  function percentile(percent: number): number | null {
    let seen = 0;
    return ordered.find(({ count }) => (seen += count) * 100 >= signed * percent)?.hours ?? null;
  }
  const withinTarget = sum(groups.map(({ count, inTime }) => (inTime ? count : 0)));
  return { signed, withinTarget, medianHours: percentile(50), p90Hours: percentile(90) };
}
