import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { searchableText } from '@chordae/domain/worklist/search.ts';
import { awaitsReport, distribution, procedureLabel } from '@chordae/domain/worklist/study-state.ts';
import { CodedColumn, Column, Numbering } from './columns.ts';
import type { PatientIndex } from './patient-index.ts';
import { compareTexts, Ranking } from './ranking.ts';
import { TextColumn } from './text-column.ts';

export const STUDY_FIELDS = [
  'created',
  'siteId',
  'patientId',
  'studyType',
  'studyDate',
  'accessionNumber',
  'assignedDoctor',
  'assignedDoctorId',
  'urgent',
  'procedureStatus',
  'imageCount',
  'testDataExist',
  'reportStatus',
  'comparisonOnly',
  'amendmentNeeded',
  'deliveryStatus',
  'distributed',
  'deletedAt',
] as const;
export type IndexedStudy = Pick<Row<typeof Study>, 'id' | (typeof STUDY_FIELDS)[number]>;

/** Minutes fit the 32 bits of a lookup's table. */
export const inMinutes = (milliseconds: number): number => milliseconds / 60_000;

/** What the lists filter, search and sort studies by. */
export class StudyIndex {
  readonly ids = new Numbering();
  /** Empty for a study that is in no list. */
  readonly site = new CodedColumn();
  readonly patient = new Column(Int32Array);
  readonly date = new Column(Float64Array);
  readonly arrivalMinute = new Column(Float64Array);
  readonly studyType = new CodedColumn();
  readonly procedure = new CodedColumn();
  readonly reportStatus = new CodedColumn();
  readonly urgency = new CodedColumn();
  /** The name, a line break and the user's id. */
  readonly doctor = new CodedColumn();
  readonly distribution = new CodedColumn();
  /** What a doctor still owes it: REPORT, AMENDMENT or nothing. */
  readonly owed = new CodedColumn();
  readonly accession = new TextColumn();
  readonly newestFirst = new Ranking(
    (a, b) => this.date.values[b]! - this.date.values[a]! || compareTexts(this.ids.texts[b], this.ids.texts[a]),
  );
  readonly #patients: PatientIndex;
  /** Each patient's listed studies as a chain: from the patient to a study, and on to the next. Slots plus 1, so 0 ends it. */
  readonly #first = new Column(Int32Array);
  readonly #next = new Column(Int32Array);

  constructor(patients: PatientIndex) {
    this.#patients = patients;
  }

  put(study: IndexedStudy): void {
    const known = this.ids.find(study.id);
    const slot = this.ids.numberOf(study.id);
    if (known !== undefined) this.#unchain(slot);
    if (this.date.set(slot, Date.parse(study.studyDate)) || known === undefined) this.newestFirst.move(slot);
    this.site.set(slot, study.deletedAt ? '' : study.siteId);
    this.patient.set(slot, this.#patients.slotOf(study.patientId));
    this.arrivalMinute.set(slot, inMinutes(Date.parse(study.created)));
    this.studyType.set(slot, study.studyType);
    this.procedure.set(slot, procedureLabel(study));
    this.reportStatus.set(slot, study.reportStatus);
    this.urgency.set(slot, study.urgent ? 'URGENT' : 'ROUTINE');
    this.doctor.set(slot, study.assignedDoctor ? `${study.assignedDoctor}\n${study.assignedDoctorId ?? ''}` : '');
    this.distribution.set(slot, distribution(study) ?? '');
    this.owed.set(slot, study.amendmentNeeded ? 'AMENDMENT' : awaitsReport(study) ? 'REPORT' : '');
    this.accession.set(slot, searchableText(study.deletedAt ? null : study.accessionNumber));
    const patient = this.patient.values[slot]!;
    if (!study.deletedAt) this.#chain(patient, [slot, ...this.#studiesOf(patient)]);
  }

  drop(id: string): void {
    const slot = this.ids.find(id);
    if (slot === undefined) return;
    this.site.set(slot, '');
    this.accession.set(slot, '');
    this.#unchain(slot);
  }

  settle(): void {
    this.newestFirst.order();
    this.#patients.settle();
  }

  #studiesOf(patient: number): number[] {
    const slots: number[] = [];
    for (let link = this.#first.values[patient]; link; link = this.#next.values[link - 1]) slots.push(link - 1);
    return slots;
  }

  #chain(patient: number, slots: number[]): void {
    this.#first.set(patient, (slots[0] ?? -1) + 1);
    for (const [index, slot] of slots.entries()) this.#next.set(slot, (slots[index + 1] ?? -1) + 1);
    this.#patients.setStudyDates(
      patient,
      slots.map((slot) => this.date.values[slot]!),
    );
  }

  #unchain(slot: number): void {
    const patient = this.patient.values[slot]!;
    this.#chain(
      patient,
      this.#studiesOf(patient).filter((other) => other !== slot),
    );
  }
}
