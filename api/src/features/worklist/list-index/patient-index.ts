import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { plainWords, searchableText, type SearchTerm } from '@chordae/domain/worklist/search.ts';
import { CodedColumn, Column, Numbering } from './columns.ts';
import { compareTexts, Ranking, TextRanking } from './ranking.ts';
import { TextColumn } from './text-column.ts';

export const PATIENT_FIELDS = [
  'siteId',
  'patientId',
  'name',
  'firstName',
  'middleName',
  'lastName',
  'dob',
  'gender',
  'deletedAt',
] as const;
export type IndexedPatient = Pick<Row<typeof Patient>, 'id' | (typeof PATIENT_FIELDS)[number]>;

const FIRST_DAY = Date.parse('1850-01-01');
const MOST_DAYS = 120_000;

/** From 1, so that 0 can stand for an unknown birth date. */
export function dayNumber(date: string): number {
  return Math.min(MOST_DAYS, Math.max(1, (Date.parse(date) - FIRST_DAY) / 86_400_000));
}

/** So that 9 sorts before 10. */
const padded = (id: string): string => id.toLowerCase().replaceAll(/\d+/g, (digits) => digits.padStart(12, '0'));

/** What the lists filter, search and sort patients by. */
export class PatientIndex {
  readonly ids = new Numbering();
  /** Empty for a patient who is in no list. */
  readonly site = new CodedColumn();
  readonly gender = new CodedColumn();
  readonly birthDay = new Column(Int32Array);
  readonly byName = new TextRanking(this.ids.texts);
  readonly byPatientId = new TextRanking(this.ids.texts);
  /** Ids are made in order of time. */
  readonly newestFirst = new Ranking((a, b) => compareTexts(this.ids.texts[b], this.ids.texts[a]));
  readonly studyCount = new Column(Int32Array);
  /** In milliseconds, or -Infinity with no studies. */
  readonly lastStudy = new Column(Float64Array);
  readonly byLastStudy = new Ranking(
    (a, b) =>
      this.lastStudy.values[a]! - this.lastStudy.values[b]! || compareTexts(this.ids.texts[a], this.ids.texts[b]),
  );
  readonly #text = new TextColumn();

  /** A study can be read before its patient is, who is then blank until their own row comes. */
  slotOf(id: string): number {
    return this.ids.find(id) ?? this.#write(id, {});
  }

  put(patient: IndexedPatient): void {
    this.#write(patient.id, patient.deletedAt ? {} : patient);
  }

  drop(id: string): void {
    this.#write(id, {});
  }

  setStudyDates(slot: number, dates: number[]): void {
    this.studyCount.set(slot, dates.length);
    if (
      this.lastStudy.set(
        slot,
        dates.reduce((a, b) => Math.max(a, b), -Infinity),
      )
    )
      this.byLastStudy.move(slot);
  }

  /** 1 at the slot of each patient whom the term finds. */
  foundBy({ text, dates }: SearchTerm): Uint8Array {
    const found = this.#text.holding(text);
    const days = this.birthDay.values;
    for (const day of dates.map(dayNumber)) {
      for (let slot = days.indexOf(day); slot >= 0; slot = days.indexOf(day, slot + 1)) found[slot] = 1;
    }
    return found;
  }

  settle(): void {
    for (const ranking of [this.byName, this.byPatientId, this.newestFirst, this.byLastStudy]) ranking.order();
  }

  #write(id: string, patient: Partial<IndexedPatient>): number {
    const { siteId = '', patientId = '', name = '', firstName, middleName, lastName, dob, gender = '' } = patient;
    const known = this.ids.find(id);
    const slot = this.ids.numberOf(id);
    if (known === undefined) {
      this.newestFirst.move(slot);
      this.setStudyDates(slot, []);
    }
    this.site.set(slot, siteId);
    this.gender.set(slot, gender);
    this.birthDay.set(slot, dob ? dayNumber(dob) : 0);
    const shown = lastName ? [lastName, `${firstName ?? ''} ${middleName ?? ''}`] : [name];
    this.byName.set(slot, shown.map((part) => plainWords(part).join('')).join(' '));
    this.byPatientId.set(slot, padded(patientId));
    this.#text.set(slot, searchableText(...name.split(' '), firstName, middleName, lastName, patientId));
    return slot;
  }
}
