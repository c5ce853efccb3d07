import type { Strip } from '../ecg/strip.ts';
import type { Gender, StudyType } from '../entities/choices.ts';
import type { Ambulatory } from '../holter/ambulatory.ts';
import type { TestData } from '../holter/test-data.ts';
import type { WallScore } from './wall-motion.ts';

export interface PersonName {
  prefix: string | null;
  firstName: string | null;
  middleName?: string | null;
  lastName: string | null;
  suffix: string | null;
}

export interface DoctorName extends PersonName {
  providerNumber: string | null;
}

export interface DocumentMeasurement {
  key: string;
  label: string;
  group: string;
  stage: string | null;
  value: number;
  /** Rounded, as printed. */
  display: string;
  unit: string;
  normalRange: string | null;
  abnormal: boolean;
  /** Of a child's measurement, as printed: `+1.6`. */
  zScore?: string;
}

/** A stress test's stages, or a CT's vessels. */
export interface DocumentTable {
  heading: string;
  columns: string[];
  rows: string[][];
}

export interface Signature {
  doctor: DoctorName & { name: string };
  signedAt: string;
}

/** A site's letterhead as page images, with the margins in millimetres that keep the report clear of it. */
export interface Letterhead {
  /** The first page, and the later pages where they differ. */
  pages: string[];
  top: number;
  bottom: number;
}

/** What a report is printed with. Each file is named by its hash, so a later upload cannot change a signed report. */
export interface Stationery {
  templateName: string;
  html?: string;
  text?: string;
  docx?: string;
  letterhead?: Letterhead;
  logo?: string;
  signatureImage?: string;
}

/** All that a report says, complete in itself. Signing freezes one; its PDF, text and messages come from it alone. */
export interface ReportDocument {
  title: string;
  site: {
    name: string;
    header: string | null;
    address: string | null;
    phone: string | null;
    timeZone: string;
    fileNameFormat?: string | null;
  };
  patient: PersonName & { name: string; patientId: string; dob: string | null; gender: Gender };
  study: {
    id: string;
    studyType: StudyType;
    studyDate: string;
    accessionNumber: string | null;
    clinicalDetails: string | null;
    sonographer: string | null;
    urgent: boolean;
  };
  referrer: DoctorName | null;
  copies: DoctorName[];
  conclusions: string[];
  findings: { heading: string; text: string }[];
  recommendations: string | null;
  measurements: DocumentMeasurement[];
  tables: DocumentTable[];
  /** The stages that were scored. `index` is the wall motion score index, as printed. */
  wallMotion: { stage: string; scores: WallScore[]; index: string | null }[];
  keyImages: { studyFileId: string; frame: number; caption: string | null }[];
  /** Pressure readings to chart. Only an adult's chart shows the thresholds. */
  ambulatory?: Ambulatory & { adult: boolean };
  testData?: TestData;
  ecgStrips?: { studyFileId: string; caption: string | null; strip: Strip }[];
  /** Signed notes added after the report was confirmed, oldest first. */
  addenda: (Signature & { text: string })[];
  /** The guidelines that the grades follow. */
  schemes: string[];
  templateVersion: string;
  rulesVersion: string;
  /** Added as a signed version is stored. */
  stationery?: Stationery;
  /** Null in a preview of an unsigned report. */
  signature: (Signature & { amendmentReason: string | null }) | null;
}
