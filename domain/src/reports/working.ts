// What the report calls answer.
import type { EchoReportStatus } from '../entities/choices.ts';
import type { Checks } from './checks.ts';
import type { ReportContent } from './content.ts';
import type { ReportDocument } from './document.ts';
import type { ReportContext } from './reader.ts';

export type ReportAction = 'edit' | 'sign' | 'amend' | 'addendum';

/** The version that an editor shows: the draft, an open amendment, or else the signed report. */
export interface WorkingReport {
  /** Null, with version 0, until the first save. */
  id: string | null;
  studyId: string;
  /** A save names the version that it is based on, and is refused if that is no longer the working one. */
  version: number;
  created: string | null;
  authorName: string | null;
  reportStatus: EchoReportStatus;
  reportDataGenerated: ReportContent;
  /** The report as text. Where the site uses the plain-text editor, this is what a person edits. */
  reportData: string;
  /** `reportData` as it was answered, so that an edit can be told from none. */
  originalReportString: string;
  reportingDoctor: string | null;
  /** Stands for the numbers and identity that this was drafted from. A signature needs them unchanged. */
  basis: string;
  amending: boolean;
  /** Of the current signed version, if there is one. */
  signed: Pick<ReportDocument, 'signature' | 'addenda'> | null;
  checks: Checks;
  actions: ReportAction[];
}

export interface EditorContext extends ReportContext {
  basis: string;
  advancedReportBuilder: boolean;
}

export interface ReportVersion {
  id: string;
  version: number;
  created: string;
  authorName: string;
  reportStatus: EchoReportStatus;
  isAutosave: boolean;
  amendmentReason: string | null;
  /** All that it says, for comparing with another version. */
  text: string;
}

export const MAX_KEY_IMAGES = 6;
