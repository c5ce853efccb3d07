import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { clinicalPart } from '@chordae/domain/reports/clinical-document.ts';
import type { ReportContent } from '@chordae/domain/reports/content.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import type { Store } from '../../data/store.ts';
import { stripsOf } from '../ecg/strips.ts';
import { reportState, workingContent, type ReportState } from './report-state.ts';

/** The document that this content would make now, unsigned. */
export async function documentOf(store: Store, state: ReportState, content: ReportContent): Promise<ReportDocument> {
  const { study, patient, site, referrer, context, signed, testData } = state;
  const { id, studyType, studyDate, accessionNumber, sonographer, urgent } = study;
  const { prefix, firstName, middleName, lastName, suffix, name, patientId, dob, gender } = patient;
  const keyImages = await store.list(KeyImage, { where: { studyId: id }, orderBy: { id: 'asc' } });
  const clinicalDetails = content.clinicalDetails ?? study.clinicalDetails;
  return {
    ...clinicalPart(content, context),
    site: {
      name: site.siteName,
      header: site.reportHeader,
      address: site.streetAddress,
      phone: site.primaryContactNumber,
      timeZone: site.timeZone,
      fileNameFormat: (isHolterLike(studyType) && site.reportECGFilenameFormat) || site.reportFilenameFormat,
    },
    patient: { prefix, firstName, middleName, lastName, suffix, name, patientId, dob, gender },
    study: { id, studyType, studyDate, accessionNumber, clinicalDetails, sonographer, urgent },
    referrer,
    keyImages: keyImages.map(({ studyFileId, frame, caption }) => ({ studyFileId, frame, caption })),
    testData,
    ...(study.ecgId && { ecgStrips: await stripsOf(store, id) }),
    addenda: signed?.signedDocument.addenda ?? [],
    signature: null,
  };
}

/** The working version's document: the draft or open amendment, or else the signed one itself. */
export async function draftDocument(store: Store, studyId: string): Promise<ReportDocument> {
  const state = await reportState(store, studyId);
  return state.working?.signedDocument ?? documentOf(store, state, workingContent(state));
}
