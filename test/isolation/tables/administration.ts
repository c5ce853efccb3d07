import { each, type Table } from '../lines.ts';
import { everyone, nobody, signedIn, superAdmin } from '../roles.ts';
import type { World } from '../world.ts';

const FAILED_JOB = { status: 'FAILED' };
const person = { firstname: 'A', lastname: 'B', email: 'a@clinic.example', password: 'A-test-password-1' };

export const table: Table = {
  entities: {
    AuditEntity: {
      existing: async ({ admin, study }) =>
        (await admin.get(`/api/entity/AuditEntity?recordId=${study.id}`)).data[0].id,
      read: superAdmin,
    },
    JobEntity: { read: superAdmin, delete: superAdmin, actions: { retry: superAdmin }, values: () => FAILED_JOB },
    SettingEntity: 'internal',
  },
  routes: {
    'GET /api/health': everyone,
    ...each(['GET /api/about', 'GET /api/openapi.json'], { who: signedIn, costly: true } as const),
    'POST /api/graphql': { who: signedIn, aim: () => ({ body: { query: '{ __typename }' } }) },
    'POST /api/entity/AuditEntity': {
      who: nobody,
      aim: () => ({ body: { eventType: 'VIEW', eventDetail: 'Made up' } }),
    },
    'GET /api/entity/AuditEntity/viewers/:patientId': superAdmin,
    'GET /api/entity/AuditEntity/chain': { who: superAdmin, aim: () => ({ query: { after: 2 ** 30 } }) },
    'POST /api/entity/JobEntity/:id/retry': {
      who: superAdmin,
      aim: async ({ add }: World) => ({ params: { id: await add('JobEntity', FAILED_JOB) } }),
    },
    // The installation has been set up.
    'POST /api/setup/check': { who: nobody, aim: () => ({ body: { token: 'none' } }) },
    'POST /api/setup/demo': { who: nobody, aim: () => ({ body: { token: 'none' } }) },
    'POST /api/setup': {
      who: nobody,
      aim: () => ({ body: { token: 'none', ...person, siteName: 'C', aETitle: 'C', timeZone: 'UTC' } }),
    },
  },
};
