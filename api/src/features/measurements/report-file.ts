import type { Attributes } from '@chordae/domain/measurements/sr/export.ts';
import { PRIVATE_SCHEME } from '@chordae/domain/measurements/sr/terms.ts';
import { instanceFile, type Identity } from '../downloads/instance-file.ts';

const COMPREHENSIVE_SR = '1.2.840.10008.5.1.4.1.1.88.33';

/** A Comprehensive SR instance in the study, as a Part 10 file. */
export function reportFile(identity: Identity, content: Attributes): Buffer {
  return instanceFile(identity, {
    SOPClassUID: COMPREHENSIVE_SR,
    CodingSchemeIdentificationSequence: [{ CodingSchemeDesignator: PRIVATE_SCHEME, CodingSchemeName: 'Chordae' }],
    Modality: 'SR',
    SeriesNumber: 900,
    SeriesDescription: 'Measurements',
    CompletionFlag: 'COMPLETE',
    VerificationFlag: 'UNVERIFIED',
    ReferencedPerformedProcedureStepSequence: [],
    PerformedProcedureCodeSequence: [],
    ...content,
  });
}
