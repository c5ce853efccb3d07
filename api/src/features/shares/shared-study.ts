import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { reportFileName } from '@chordae/domain/reports/file-name.ts';
import type { SharedStudy } from '@chordae/domain/shares.ts';
import Type from 'typebox';
import { route, type Route } from '../../platform/route.ts';
import { findSignedVersion } from '../delivery/signed-version.ts';
import { signedDocuments } from '../documents/signed-documents.ts';

const FORMATS = [
  { ending: 'pdf', part: 'pdf', answerType: 'application/pdf' },
  { ending: 'txt', part: 'text', answerType: 'text/plain' },
] as const;

/** What the shared page shows, beside the images. */
export const sharedStudyRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/StudyEntity/:id/shared',
    access: 'reader',
    documented: { summary: 'Whose study it is, and whether it has a signed report' },
    async handle({ store, params }): Promise<SharedStudy> {
      const { id: studyId, studyType, studyDate, ...study } = await store.get(Study, params.id);
      const patient = await store.get(Patient, study.patientId);
      const { siteName, timeZone } = await store.elevated().get(Site, study.siteId);
      const isSigned = (await store.count(Report, { studyId, reportStatus: 'CONFIRMED' })) > 0;
      const { patientId, dob } = patient;
      return {
        patientName: formatPatientName(patient),
        patientId,
        dob,
        studyType,
        studyDate,
        siteName,
        timeZone,
        report: study.amendmentNeeded ? 'WITHHELD' : isSigned ? 'SIGNED' : 'UNSIGNED',
      };
    },
  }),
  ...FORMATS.map(({ ending, part, answerType }) =>
    route({
      method: 'GET',
      path: `/api/entity/StudyEntity/:id/signed-report.${ending}`,
      access: 'reader',
      query: Type.Object({ download: Type.Optional(Type.Boolean()) }),
      documented: { summary: 'The current signed report, and never a draft', answerType },
      async handle({ store, params, query, ctx, platform }) {
        const { id: studyId, amendmentNeeded } = await store.get(Study, params.id);
        // It may name another patient.
        if (amendmentNeeded) throw conflict('AMENDMENT_NEEDED', 'The report is being corrected.');
        const signed = await findSignedVersion(store, studyId);
        if (!signed) throw notFound('The signed report');
        if (query.download) {
          await store.audit({
            eventType: 'EXPORT',
            eventDetail: 'Signed report',
            about: { entity: Report, row: signed },
          });
        }
        ctx.attachment(`${reportFileName(signed.signedDocument)}.${ending}`, {
          type: query.download ? 'attachment' : 'inline',
        });
        return (await signedDocuments(platform, signed.id))[part];
      },
    }),
  ),
];
