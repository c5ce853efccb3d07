import { addConclusion } from '@chordae/domain/reports/edits.ts';
import { reportBody } from '@chordae/domain/reports/text.ts';
import type { WorkingReport } from '@chordae/domain/reports/working.ts';
import type { Store } from '../../data/store.ts';
import { workingReport, type ReportState } from '../reports/report-state.ts';
import { saveReport } from '../reports/save.ts';
import type { SigningRequest } from '../reports/sign.ts';

const SEE_TEST_DATA = { id: 'own-test-data', sentence: 'The findings are in the test data.' };

/** Signs the working version unchanged. Where nothing is written, the doctor has reported in the PDF itself. */
export function confirmAsItStands(store: Store, state: ReportState, request: SigningRequest): Promise<WorkingReport> {
  const { version, basis, reportDataGenerated: content } = workingReport(state);
  const { conclusions, findings } = reportBody(content, state.context.template);
  const inPdfOnly = state.testData !== undefined && conclusions.length + findings.length === 0;
  return saveReport(store, state.study.id, {
    ...request,
    version,
    basis,
    reportStatus: 'CONFIRMED',
    reportDataGenerated: inPdfOnly ? addConclusion(content, SEE_TEST_DATA) : content,
    acknowledgeWarnings: request.acknowledgeWarnings || (inPdfOnly && !state.context.holter?.namesSomeoneElse),
  });
}
