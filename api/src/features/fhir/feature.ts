import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import { reportFileName } from '@chordae/domain/reports/file-name.ts';
import type { Bundle, CapabilityStatement, DiagnosticReport } from '@medplum/fhirtypes';
import type { Feature } from '../../platform/feature.ts';
import { route, type Call } from '../../platform/route.ts';
import { amendFirst, findSignedVersion, type SignedVersion } from '../delivery/signed-version.ts';
import { originOf } from '../dicom-web/scope.ts';
import { signedDocuments } from '../documents/signed-documents.ts';
import { diagnosticReport } from './diagnostic-report.ts';
import { SearchQuery, searchReports } from './search.ts';

type FhirCall = Pick<Call, 'store' | 'ctx' | 'platform'>;

const FHIR_JSON = 'application/fhir+json';
const baseOf = (call: FhirCall): string => `${originOf(call)}/fhir`;

const CAPABILITIES: CapabilityStatement = {
  resourceType: 'CapabilityStatement',
  status: 'active',
  date: '2027-01-04',
  kind: 'instance',
  implementation: { description: 'Chordae' },
  fhirVersion: '4.0.1',
  format: ['json'],
  rest: [
    {
      mode: 'server',
      security: { cors: true, description: 'A site’s API token, as Authorization: Bearer <token>.' },
      resource: [
        {
          type: 'DiagnosticReport',
          interaction: [{ code: 'read' }, { code: 'search-type' }],
          searchParam: [
            { name: 'identifier', type: 'token', documentation: 'The accession number.' },
            { name: 'patient', type: 'reference', documentation: 'Only as patient.identifier.' },
            { name: '_lastUpdated', type: 'date', documentation: 'An instant, after gt, ge, lt or le.' },
          ],
        },
        { type: 'Binary', interaction: [{ code: 'read' }], documentation: 'Answered as the PDF itself.' },
      ],
    },
  ],
};

function answer<Resource>({ ctx }: FhirCall, resource: Resource): Resource {
  ctx.type = FHIR_JSON;
  return resource;
}

async function exported(call: FhirCall, row: SignedVersion): Promise<DiagnosticReport> {
  const { text } = await signedDocuments(call.platform, row.id);
  await call.store.audit({ eventType: 'EXPORT', eventDetail: 'Report as FHIR', about: { entity: Report, row } });
  return diagnosticReport(row, text, baseOf(call));
}

/** What is known to be wrong does not leave. */
async function currentVersion({ store }: FhirCall, studyId: string): Promise<SignedVersion> {
  const report = await findSignedVersion(store, studyId);
  if (!report) throw notFound('The signed report');
  const obstacle = amendFirst(await store.get(Study, studyId));
  if (obstacle) throw conflict('AMENDMENT_NEEDED', obstacle);
  return report;
}

export const fhir: Feature = {
  routes: [
    route({
      method: 'GET',
      path: '/fhir/metadata',
      access: 'public',
      documented: { summary: 'What the FHIR interface offers', answerType: FHIR_JSON },
      handle: (call) => answer(call, CAPABILITIES),
    }),
    route({
      method: 'GET',
      path: '/fhir/DiagnosticReport',
      access: 'user',
      orApiToken: true,
      documented: { summary: 'Find signed reports', answerType: FHIR_JSON },
      query: SearchQuery,
      async handle(call) {
        const { found, after } = await searchReports(call.store, call.query);
        const self = new URL(call.ctx.url, baseOf(call));
        const next = new URL(self);
        next.searchParams.set('_after', after ?? '');
        const entry: Bundle['entry'] = [];
        for (const report of found) {
          const fullUrl = `${baseOf(call)}/DiagnosticReport/${report.studyId}`;
          entry.push({ fullUrl, resource: await exported(call, report), search: { mode: 'match' } });
        }
        return answer<Bundle>(call, {
          resourceType: 'Bundle',
          type: 'searchset',
          link: [{ relation: 'self', url: self.href }, ...(after ? [{ relation: 'next', url: next.href }] : [])],
          entry: entry.length > 0 ? entry : undefined,
        });
      },
    }),
    route({
      method: 'GET',
      path: '/fhir/DiagnosticReport/:studyId',
      access: 'user',
      orApiToken: true,
      documented: { summary: 'A study’s signed report, with its measurements as Observations', answerType: FHIR_JSON },
      async handle(call) {
        const report = await currentVersion(call, call.params.studyId);
        call.ctx.attachment(`${reportFileName(report.signedDocument)}.json`, { type: 'inline' });
        return answer(call, await exported(call, report));
      },
    }),
    route({
      method: 'GET',
      path: '/fhir/Binary/:reportId',
      access: 'user',
      orApiToken: true,
      documented: { summary: 'The PDF of a current signed version', answerType: 'application/pdf' },
      async handle(call) {
        const { store, params, ctx, platform } = call;
        const row = await currentVersion(call, (await store.get(Report, params.reportId)).studyId);
        if (row.id !== params.reportId) throw conflict('SUPERSEDED', 'This is not the current signed version.');
        await store.audit({ eventType: 'EXPORT', eventDetail: 'Report as PDF', about: { entity: Report, row } });
        ctx.type = 'application/pdf';
        return (await signedDocuments(platform, row.id)).pdf;
      },
    }),
  ],
};
