import type { Gender, StudyType } from '../entities/choices.ts';
import { itemsOf, numberOf, personNameOf, positiveOf, textOf, type DicomDataset } from '../images/dataset.ts';
import type { Keyword } from '../images/tags.ts';
import { parseClockTime, parseDate, type ClockTime } from './dicom-time.ts';
import { readPersonName, type PersonName } from './person-name.ts';
import { suggestStudyType } from './study-type.ts';

export interface SentPatient {
  patientId: string | null;
  name: PersonName | null;
  dob: string | null;
  gender: Gender;
}

/** What a file says about whose it is and where it belongs. */
export interface FileHeader {
  patient: SentPatient;
  study: {
    uid: string;
    time: ClockTime | null;
    accessionNumber: string | null;
    clinicalDetails: string | null;
    sonographer: string | null;
    referrer: PersonName | null;
  };
  file: {
    seriesInstanceUid: string;
    sopInstanceUid: string;
    sopClassUid: string;
    modality: string | null;
    seriesNumber: number | null;
    seriesDescription: string | null;
    studyDescription: string | null;
    instanceId: number | null;
    stationName: string | null;
    suggestedStudyType: StudyType;
    heightCm: number | null;
    weightKg: number | null;
    heartRate: number | null;
  };
  acquired: ClockTime | null;
}

const SEXES = new Map<string | null, Gender>([
  ['M', 'MALE'],
  ['F', 'FEMALE'],
  ['O', 'OTHER'],
]);

export function readSentPatient(dataset: DicomDataset): SentPatient {
  return {
    patientId: identifier(dataset, 'PatientID'),
    name: readPersonName(personNameOf(dataset, 'PatientName')),
    dob: parseDate(textOf(dataset, 'PatientBirthDate')),
    gender: SEXES.get(textOf(dataset, 'PatientSex')?.toUpperCase() ?? null) ?? 'NA',
  };
}

export function readFileHeader(dataset: DicomDataset): FileHeader {
  const text = (keyword: Keyword, maxLength: number): string | null =>
    textOf(dataset, keyword)?.slice(0, maxLength) ?? null;
  const person = (keyword: Keyword): PersonName | null => readPersonName(personNameOf(dataset, keyword));
  const integer = (keyword: Keyword): number | null => {
    const value = numberOf(dataset, keyword);
    return value !== null && value === (value | 0) ? value : null;
  };
  const { started, acquired } = readTimes(dataset);
  const metres = positiveOf(dataset, 'PatientSize');
  return {
    patient: readSentPatient(dataset),
    study: {
      uid: uid(dataset, 'StudyInstanceUID'),
      time: started,
      accessionNumber: text('AccessionNumber', 64),
      clinicalDetails: readClinicalDetails(dataset),
      sonographer: (person('OperatorsName') ?? person('PerformingPhysicianName'))?.name ?? null,
      referrer: person('ReferringPhysicianName'),
    },
    file: {
      seriesInstanceUid: uid(dataset, 'SeriesInstanceUID'),
      sopInstanceUid: uid(dataset, 'SOPInstanceUID'),
      sopClassUid: uid(dataset, 'SOPClassUID'),
      modality: text('Modality', 16),
      seriesNumber: integer('SeriesNumber'),
      seriesDescription: text('SeriesDescription', 255),
      studyDescription: text('StudyDescription', 255),
      instanceId: integer('InstanceNumber'),
      stationName: text('StationName', 64),
      suggestedStudyType: suggestStudyType(dataset),
      // The standard says metres, and some carts write centimetres. Nobody is 3 m or 3 cm tall.
      heightCm: metres && (metres < 3 ? Number((metres * 100).toPrecision(10)) : metres),
      weightKg: positiveOf(dataset, 'PatientWeight'),
      heartRate: positiveOf(dataset, 'HeartRate'),
    },
    acquired,
  };
}

/** An identifier is never shortened: two that begin alike would become one. */
function identifier(dataset: DicomDataset, keyword: Keyword): string | null {
  const value = textOf(dataset, keyword);
  if (value && value.length > 64) throw new Error(`Its ${keyword} is longer than the 64 characters that DICOM allows.`);
  return value;
}

function uid(dataset: DicomDataset, keyword: Keyword): string {
  const value = identifier(dataset, keyword);
  if (!value) throw new Error(`It has no ${keyword}.`);
  return value;
}

function readTimes(dataset: DicomDataset): { started: ClockTime | null; acquired: ClockTime | null } {
  const offset = textOf(dataset, 'TimezoneOffsetFromUTC');
  const clock = (date: Keyword, time: Keyword): ClockTime | null =>
    parseClockTime(textOf(dataset, date), textOf(dataset, time), offset);
  const timeOfDay = (date: Keyword, time: Keyword): ClockTime | null =>
    textOf(dataset, time)
      ? parseClockTime(textOf(dataset, date) ?? textOf(dataset, 'StudyDate'), textOf(dataset, time), offset)
      : null;
  const [, day = null, time = null, ownOffset = offset] =
    /^(\d{8})([\d.]+)([+-]\d{4})?$/.exec(textOf(dataset, 'AcquisitionDateTime') ?? '') ?? [];
  const acquired =
    parseClockTime(day, time, ownOffset) ??
    timeOfDay('AcquisitionDate', 'AcquisitionTime') ??
    timeOfDay('ContentDate', 'ContentTime');
  return { started: clock('StudyDate', 'StudyTime') ?? clock('SeriesDate', 'SeriesTime') ?? acquired, acquired };
}

function readClinicalDetails(dataset: DicomDataset): string | null {
  const reasons = [
    textOf(dataset, 'ReasonForStudy'),
    ...[dataset, ...itemsOf(dataset, 'RequestAttributesSequence')].map((request) =>
      textOf(request, 'ReasonForTheRequestedProcedure'),
    ),
    textOf(dataset, 'AdmittingDiagnosesDescription'),
    textOf(dataset, 'AdditionalPatientHistory'),
  ];
  return [...new Set(reasons.filter(Boolean))].join('\n').slice(0, 10_240) || null;
}
