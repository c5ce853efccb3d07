import { each, type Table } from '../lines.ts';
import { editors, everyone, managers, staff, superAdmin, tokens } from '../roles.ts';

const reportReaders = [...staff, ...tokens];

// The site has no PACS, so those admitted are told so and nothing goes out.
export const table: Table = {
  entities: {
    PacsTransferEntity: { read: staff, actions: { resend: editors } },
    ComparisonRequestEntity: 'internal',
    ApiTokenEntity: { read: managers, actions: { revoke: managers } },
  },
  routes: {
    'POST /api/entity/StudyEntity/:id/sendToPacs': { who: editors, aim: () => ({ body: { contents: ['IMAGES'] } }) },
    'POST /api/entity/PacsTransferEntity/:id/resend': editors,
    'POST /api/entity/SiteEntity/:id/testPacs': managers,
    'GET /api/entity/PatientEntity/:id/pacsStudies': editors,
    'POST /api/entity/PatientEntity/:id/pacsStudies': {
      who: editors,
      aim: () => ({ body: { studyInstanceUid: '2.25.9' } }),
    },
    'POST /api/entity/SiteEntity/:id/tokens': { who: managers, aim: () => ({ body: { name: 'Viewer' } }) },
    'POST /api/entity/ApiTokenEntity/:id/revoke': managers,
    'GET /api/entity/DeviceEntity/troubled': superAdmin,
    'GET /fhir/metadata': everyone,
    'GET /fhir/DiagnosticReport': {
      who: reportReaders,
      narrows: true,
      aim: async ({ admin, ids }) => {
        const { created } = await admin.get(`/api/entity/ReportEntity/${ids.ReportEntity}`);
        return { query: { _lastUpdated: `ge${created}`, _count: 2 } };
      },
    },
    ...each(['GET /fhir/DiagnosticReport/:studyId', 'GET /fhir/Binary/:reportId'], reportReaders),
  },
};
