import { randomUUID } from 'node:crypto';
import { imageTags } from './dicom/image-tags.ts';
import { explicitLittleEndian, jpegBaseline, type Tags, uidFrom, writePart10 } from './dicom/part10.ts';
import { reportTags } from './dicom/report-tags.ts';
import { type Heart, type HeartName, hearts } from './hearts.ts';
import { cachedFrames, defaultCacheDir } from './images/cache.ts';
import type { ImagePlan } from './images/image.ts';
import { capturesOf, planImage, type Protocol } from './protocols.ts';
import { type Measurements, measurementsOf } from './truth.ts';

export interface Patient {
  id: string;
  /** A DICOM person name: `Family^Given`. */
  name: string;
  /** `1961-04-12` or `19610412`. */
  birthDate: string;
  sex: string;
  heightCm: number;
  weightKg: number;
}

const sizes = {
  tiny: { columns: 160, rows: 120, framesPerSecond: 10 },
  standard: { columns: 800, rows: 600, framesPerSecond: 30 },
  large: { columns: 1016, rows: 708, framesPerSecond: 30 },
};

export interface StudyOptions {
  /** A field given as `undefined` is left out of the files. */
  patient?: Partial<Patient>;
  /** The clinic's wall-clock time: `2026-03-02`, `2026-03-02T14:05` or `20260302`. */
  studyDate?: string;
  accessionNumber?: string;
  /** A DICOM person name. */
  referrer?: string;
  description?: string;
  heart?: HeartName | Heart;
  protocol?: Protocol;
  size?: keyof typeof sizes;
  /** Whether the study ends with a structured report. */
  report?: boolean;
  /** New for each study unless given. The other UIDs follow from it, so the same options give the same bytes. */
  studyInstanceUid?: string;
  /** Attributes by keyword, set last on every file or on each in turn. `undefined` leaves one out. */
  tags?: Tags | ((file: { name: string; kind: PhantomFile['kind']; index: number }) => Tags);
  cacheDir?: string;
}

export interface PhantomFile {
  name: string;
  kind: 'loop' | 'still' | 'report';
  sopInstanceUid: string;
  bytes: Buffer;
}

type ImageTruth = Omit<ImagePlan, 'render'> & {
  name: string;
  sopInstanceUid: string;
  columns: number;
  rows: number;
};

export interface PhantomStudy {
  studyInstanceUid: string;
  files: PhantomFile[];
  truth: Measurements & { images: ImageTruth[] };
}

export const adult: Patient = {
  id: 'PHANTOM-1',
  name: 'Phantom^Alex',
  birthDate: '19610412',
  sex: 'M',
  heightCm: 170,
  weightKg: 70,
};
const digits = (text: string): string => text.replaceAll(/\D/g, '');

export function studyTags(options: StudyOptions, patient: Partial<Patient>, studyInstanceUid: string): Tags {
  const when = digits(options.studyDate ?? '2026-03-02');
  const [date, time] = [when.slice(0, 8), (when.slice(8, 14) || '0930').padEnd(6, '0')];
  return {
    SpecificCharacterSet: 'ISO_IR 192',
    PatientID: patient.id,
    PatientName: patient.name,
    PatientBirthDate: patient.birthDate && digits(patient.birthDate),
    PatientSex: patient.sex,
    PatientSize: patient.heightCm && patient.heightCm / 100,
    PatientWeight: patient.weightKg,
    StudyInstanceUID: studyInstanceUid,
    StudyID: '1',
    StudyDate: date,
    StudyTime: time,
    ContentDate: date,
    ContentTime: time,
    AccessionNumber: options.accessionNumber ?? '',
    ReferringPhysicianName: options.referrer ?? 'Referrer^Robin^^Dr',
    StudyDescription:
      options.description ?? (options.protocol === 'stress' ? 'Exercise stress echo' : 'Transthoracic echo'),
    Manufacturer: 'Chordae',
    ManufacturerModelName: 'Synthetic echo phantom',
  };
}

/** A whole echo study as DICOM Part 10 files, with the truth that its pictures and its report were made from. */
export async function makeStudy(options: StudyOptions = {}): Promise<PhantomStudy> {
  const { protocol = 'routine', heart: chosen = 'normal', cacheDir = defaultCacheDir(), tags = {} } = options;
  const heart = typeof chosen === 'string' ? hearts[chosen] : chosen;
  const { framesPerSecond, ...size } = sizes[options.size ?? 'standard'];
  const newborn = chosen === 'infant' && { birthDate: '20260220', heightCm: 50, weightKg: 3.4 };
  const patient = { ...adult, ...newborn, ...options.patient };
  const studyInstanceUid = options.studyInstanceUid ?? uidFrom(randomUUID());
  const files: PhantomFile[] = [];
  const images: ImageTruth[] = [];

  function addFile(stem: string, kind: PhantomFile['kind'], own: Tags): string {
    const index = files.length;
    const name = `${String(index + 1).padStart(2, '0')}-${stem}.dcm`;
    const series = kind === 'report' ? 2 : 1;
    const all = {
      ...studyTags(options, patient, studyInstanceUid),
      SeriesInstanceUID: uidFrom(`${studyInstanceUid} series ${series}`),
      SeriesNumber: series,
      SOPInstanceUID: uidFrom(`${studyInstanceUid} ${name}`),
      InstanceNumber: index + 1,
      ...own,
      ...(typeof tags === 'function' ? tags({ name, kind, index }) : tags),
    };
    const bytes = writePart10(all, kind === 'report' ? explicitLittleEndian : jpegBaseline);
    files.push({ name, kind, sopInstanceUid: all.SOPInstanceUID, bytes });
    return all.SOPInstanceUID;
  }

  for (const capture of capturesOf(protocol, heart, framesPerSecond)) {
    const plan = planImage(capture, size);
    const { render, ...known } = plan;
    const frames = await cachedFrames(cacheDir, [capture.heart, capture.recipe, capture.framesPerSecond, size], render);
    const own = { ...imageTags(plan, size, frames), HeartRate: capture.heart.heartRate, ...capture.tags };
    const sopInstanceUid = addFile(capture.name, plan.frameCount > 1 ? 'loop' : 'still', own);
    images.push({ ...known, ...size, name: capture.name, sopInstanceUid });
  }
  if (options.report ?? true) addFile('report', 'report', reportTags(heart, patient, protocol === 'stress'));
  return { studyInstanceUid, files, truth: { ...measurementsOf(heart), images } };
}
