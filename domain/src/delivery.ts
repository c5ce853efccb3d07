import type { Gender, StudyType } from './entities/choices.ts';
import type { ClinicalArea } from './entities/deliveries.ts';
import type { FoundProvider } from './referrers.ts';
import type { DoctorName } from './reports/document.ts';

/** OBR-24, by which the receiver files the report. */
export function clinicalAreaOf(studyType: StudyType): ClinicalArea {
  if (studyType === 'CTCA' || studyType === 'CTCS') return 'CT';
  return studyType.endsWith('ECHO') ? 'CUS' : 'EC';
}

/** What the Distribute Report page starts from: the signed report's own values. */
export interface Distribution {
  reportId: string;
  /** Without its ending. */
  fileName: string;
  patient: { surname: string; firstName: string; middleName: string; gender: Gender; dob: string | null };
  doctor: DoctorName;
  documentTitles: string[];
  clinicalArea: ClinicalArea;
  observationDate: string;
  to: FoundProvider | null;
  cc: FoundProvider[];
  correction: boolean;
  hL7ProviderId: string | null;
  /** Why this reader cannot send it now. */
  obstacle: string | null;
}
