import { all, type Table } from '../lines.ts';
import { clinicians, doctor, editors, managers, owner, registrars, staff, superAdmin } from '../roles.ts';

export const table: Table = {
  entities: {
    PatientEntity: { ...all(editors), read: staff, create: registrars, actions: { register: registrars } },
    StudyEntity: {
      read: staff,
      create: registrars,
      update: editors,
      delete: editors,
      actions: {
        measure: clinicians,
        report: clinicians,
        sign: doctor,
        send: editors,
        download: editors,
        merge: ['superAdmin', ...clinicians],
        split: superAdmin,
        store: managers,
      },
    },
    StudyUidEntity: { read: staff },
    DoctorEntity: { ...all(editors), read: staff },
    ReferrerEntity: { ...all(editors), read: staff },
    FilterConfigurationEntity: all([...superAdmin, ...owner]),
  },
  routes: {
    'GET /api/entity/StudyEntity/study_list': { who: staff, narrows: true },
    'POST /api/entity/StudyEntity/study_list': { who: staff, narrows: true },
    'GET /api/entity/StudyEntity/:id/studyFilesCount': staff,
  },
};
