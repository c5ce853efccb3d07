import { DAYS_WORN } from '@chordae/domain/recorders/recorders.ts';
import type { DocumentType } from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import type { StudyDocument } from '@chordae/ui/study/study-documents.ts';
import { createElement, lazy, type ComponentType } from 'react';
import { ReadingsView } from '../holter/ReadingsView.tsx';
import { Documents } from './Documents.tsx';

export interface DocumentTab {
  label: string;
  /** Whether the study has anything to show here. The echo page lists only the tabs that have. */
  isFilled: (study: StudyRecord, documents: StudyDocument[]) => boolean;
  /** Whether the Holter page lists it even so. */
  isExpected: (study: StudyRecord) => boolean;
  /** It fills the height that it is given. */
  View: ComponentType<{ study: StudyRecord }>;
}

function slot(label: string, name: string, fileTypes: DocumentType[], isExpected = true): DocumentTab {
  return {
    label,
    isFilled: (_study, documents) => documents.some(({ fileType }) => fileTypes.some((each) => each === fileType)),
    isExpected: () => isExpected,
    View: ({ study }) => createElement(Documents, { study, label, name, fileTypes }),
  };
}

/** What can be read beside a report, in the order of the tabs. */
export const DOCUMENT_TABS: Record<string, DocumentTab> = {
  testData: slot('Test Data', 'test data', ['HOLTER_REPORT']),
  readings: {
    label: 'Readings',
    isFilled: ({ studyType }) => studyType === 'AMBULATORY_BP',
    isExpected: () => false,
    View: ReadingsView,
  },
  recording: {
    label: 'Raw ECG',
    isFilled: ({ ecgId }) => ecgId !== null,
    isExpected: ({ studyType }) => studyType in DAYS_WORN && studyType !== 'AMBULATORY_BP',
    View: lazy(() => import('../ecg/RecordingTab.tsx')),
  },
  twelveLead: slot('12 Lead ECG', '12 lead ECG', ['HOLTER_ECG']),
  stressEcg: slot('Stress ECG', 'stress ecg', ['STRESS_ECG_REPORT'], false),
  diary: slot('Diary', 'diary', ['HOLTER_DIARY']),
  referral: slot('Referral', 'referral', ['HOLTER_REFERRAL', 'ECHO_REFERRAL']),
};
