import { expect } from 'chai';
import { askOrthanc } from '../../api/src/adapters/orthanc/client.ts';
import type { Clinic } from './clinic.ts';
import { eventually } from './eventually.ts';
import { filesOf, resultOf } from './files.ts';
import { CONFIRM, postReport } from './reports.ts';

export const STUDIES = '/api/entity/StudyEntity';

export async function useArchive({ admin, site }: Clinic, settings: object) {
  const archive = await admin.post('/api/entity/ArchiveEntity', { name: 'Test archive', ...settings });
  await admin.put(`/api/entity/SiteEntity/${site.id}`, { archiveId: archive.id });
  return archive;
}

/** Signs a study that came as images. */
export async function signImaged({ doctor: { api } }: Clinic, studyId: string) {
  await api.post('/api/entity/DoctorEntity', {
    studyId,
    doctorType: 'REFERRING',
    prefix: 'Dr',
    firstName: 'Robin',
    lastName: 'Referrer',
  });
  await eventually(async () => expect((await postReport(api, studyId, CONFIRM, 'Normal study.')).status).to.equal(200));
}

export const archiveNow = async ({ admin }: Clinic, studyId: string) =>
  resultOf(admin, await admin.send('POST', `${STUDIES}/Archive/${studyId}`));

export const studyBecomes = ({ admin }: Clinic, studyId: string, fields: object) =>
  eventually(async () => expect(await admin.get(`${STUDIES}/${studyId}`)).to.include(fields));

/** Waits until the study's files are in these stores, by instance number. */
export const storesBecome = ({ admin }: Clinic, studyId: string, stores: string[]) =>
  eventually(async () => expect((await filesOf(admin, studyId)).map(({ store }) => store)).to.eql(stores));

/** Sends without the wait for further arrivals, and resolves once nothing is on its way. */
export async function importNow({ admin }: Clinic, studyId: string) {
  await admin.post(`${STUDIES}/ImportAhi/${studyId}`);
  await eventually(async () => expect((await admin.get(`${STUDIES}/${studyId}/storage`)).isMoving).to.equal(false));
}

export async function instancesInOrthanc({ installation: { orthanc } }: Clinic, StudyInstanceUID: string) {
  const access = { ORTHANC_URL: orthanc.url, ORTHANC_USER: orthanc.user, ORTHANC_PASSWORD: orthanc.password };
  const body = JSON.stringify({ Level: 'Instance', Query: { StudyInstanceUID } });
  return (await askOrthanc<unknown[]>(access, '/tools/find', { method: 'POST', body })).length;
}
