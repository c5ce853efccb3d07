import type { RouteLine, Table } from '../lines.ts';
import { editors, staff } from '../roles.ts';

const DOCUMENTS = '/api/entity/StudyEntity/:id/documents';
const referral = { fileType: 'ECHO_REFERRAL', store: 'DISK', fileName: 'referral.pdf' };

const newest = (fileType: string): RouteLine => ({
  who: staff,
  async aim({ add, study }) {
    await add('StudyFileEntity', { ...referral, fileType, studyId: study.id });
    return { params: { studyId: study.id } };
  },
});

export const table: Table = {
  entities: { StudyFileEntity: { values: () => referral, read: staff, actions: { discard: editors } } },
  routes: {
    [`GET ${DOCUMENTS}`]: staff,
    [`POST ${DOCUMENTS}`]: { who: editors, aim: () => ({ query: referral }) },
    'GET /api/entity/StudyFileEntity/StudyStressReferralFileByStudy/:studyId': newest('ECHO_REFERRAL'),
    'GET /api/entity/StudyFileEntity/StudyStressECGFileByStudy/:studyId': newest('STRESS_ECG_REPORT'),
    'GET /api/entity/StudyFileEntity/TwelveLeadFileByStudy/:studyId': newest('HOLTER_ECG'),
    'DELETE /api/files/:id': {
      who: editors,
      aim: async ({ add }) => ({ params: { id: await add('StudyFileEntity', referral) } }),
    },
    // A share link opens images, and no document.
    'GET /api/files/metadata/:id': {
      who: staff,
      aim: async ({ add, study }) => ({
        params: { id: await add('StudyFileEntity', { ...referral, studyId: study.id }) },
      }),
    },
  },
};
