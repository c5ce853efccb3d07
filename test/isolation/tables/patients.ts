import { unique } from '../../support/clinic.ts';
import { newUid } from '../../support/send-dicom.ts';
import type { Table } from '../lines.ts';
import { editors, registrars, signedIn, staff, superAdmin } from '../roles.ts';
import type { World } from '../world.ts';

const [STUDY, PATIENT] = ['/api/entity/StudyEntity', '/api/entity/PatientEntity'];
const deletedAt = '2026-01-01T00:00:00.000Z';
const newStudy = {
  studyType: 'EVENT_MONITOR',
  clinicalDetails: 'Palpitations',
  referrerPrefix: 'Dr',
  referrerFirstName: 'Robin',
  referrerLastName: 'Referrer',
};

const deleted = (name: string) => ({
  who: superAdmin,
  aim: async ({ add }: World) => ({ params: { id: await add(name, { deletedAt }) } }),
});

export const table: Table = {
  routes: {
    [`GET ${PATIENT}/patient_list`]: { who: staff, narrows: true },
    [`POST ${PATIENT}/patient_list`]: { who: staff, narrows: true },
    [`GET ${STUDY}/study_queues`]: signedIn,
    'GET /api/entity/UserEntity/reporting_doctors': { who: staff, narrows: true },
    'PUT /api/entity/FilterConfigurationEntity': { who: signedIn, aim: () => ({ body: { urgency: 'NEITHER' } }) },
    [`POST ${STUDY}/AssignDoctor`]: {
      who: editors,
      aim: ({ draft }) => ({ body: { ids: [draft.id], assignedDoctorId: null } }),
    },
    [`POST ${STUDY}/MarkDistributed/:id`]: { who: editors, aim: ({ draft }) => ({ params: { id: draft.id } }) },
    [`GET ${PATIENT}/ValidatePatientId/:patientId/:siteId`]: {
      who: staff,
      aim: ({ marks, site }) => ({ params: { patientId: marks.here, siteId: site.id } }),
    },
    [`POST ${PATIENT}/NewPatient`]: {
      who: registrars,
      aim: ({ site }) => ({
        body: {
          ...newStudy,
          siteId: site.id,
          patientId: unique(),
          firstName: 'Ada',
          lastName: 'Novel',
          dob: '1980-02-03',
          gender: 'NA',
        },
      }),
    },
    [`POST ${PATIENT}/:id/NewStudy`]: {
      who: registrars,
      aim: async ({ add }) => ({ params: { id: await add('PatientEntity') }, body: newStudy }),
    },
    [`POST ${STUDY}/MoveStudy`]: {
      who: editors,
      aim: async ({ add }) => ({ body: { studyId: await add('StudyEntity'), patientId: await add('PatientEntity') } }),
    },
    [`POST ${PATIENT}/MergePatients`]: {
      who: editors,
      aim: async ({ add }) => ({
        body: { duplicateId: await add('PatientEntity'), survivorId: await add('PatientEntity') },
      }),
    },
    [`POST ${STUDY}/UpdateStudyInstance`]: {
      who: superAdmin,
      aim: async ({ add }) => ({ body: { SourceStudyId: await add('StudyEntity'), StudyInstanceUid: newUid() } }),
    },
    [`GET ${PATIENT}/deleted_list`]: superAdmin,
    [`GET ${STUDY}/deleted_list`]: superAdmin,
    [`POST ${PATIENT}/Restore/:id`]: deleted('PatientEntity'),
    [`POST ${PATIENT}/Purge/:id`]: deleted('PatientEntity'),
    [`POST ${STUDY}/Restore/:id`]: deleted('StudyEntity'),
    [`POST ${STUDY}/Purge/:id`]: deleted('StudyEntity'),
  },
};
