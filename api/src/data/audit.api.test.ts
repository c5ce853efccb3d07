import { expect } from 'chai';
import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createClinic, type Clinic } from '../../../test/support/clinic.ts';
import { eventually } from '../../../test/support/eventually.ts';

describe('the audit trail', () => {
  let clinic: Clinic;
  before(async () => void (clinic = await createClinic()));
  const entries = async (filter: string) =>
    (await clinic.admin.get(`/api/entity/AuditEntity?orderBy=id&${filter}`)).data;

  it("records who saw and who changed a patient's data, under the patient's key", async () => {
    const study = await clinic.addStudy();
    await clinic.doctor.api.get(`/api/entity/DoctorEntity?studyId=${study.id}`);
    await clinic.doctor.api.put(`/api/entity/PatientEntity/${study.patientId}`, { dob: '1960-05-18' });
    const found = await entries(`patientId=${study.patientId}&userId=${clinic.doctor.id}`);
    expect(found.map((entry: any) => [entry.eventType, entry.eventDetail])).to.deep.equal([
      ['VIEW', 'Doctor'],
      ['UPDATE', 'Patient: dob from "1960-05-17" to "1960-05-18"'],
    ]);
  });

  it('records sign-ins, and a changed password without its value', async () => {
    const user = await clinic.addUser('SITE_USER');
    await clinic.admin.put(`/api/entity/UserEntity/${user.id}`, { password: 'Another-password-2' });
    expect((await entries(`userId=${user.id}`))[0].eventType).to.equal('SIGN_IN');
    expect((await entries(`recordId=${user.id}`)).at(-1).eventDetail).to.equal(
      'User: password; mustChangePassword from false to true',
    );
  });

  it('can be written, changed or removed by no role', async () => {
    const [{ id }] = await entries('pageSize=1');
    const attempts = [
      clinic.admin.send('POST', '/api/entity/AuditEntity', { eventType: 'VIEW', eventDetail: 'Forged' }),
      clinic.admin.send('PUT', `/api/entity/AuditEntity/${id}`, { eventDetail: 'Forged' }),
      clinic.admin.send('DELETE', `/api/entity/AuditEntity/${id}`),
    ];
    expect((await Promise.all(attempts)).map(({ status }) => status)).to.deep.equal([403, 403, 403]);
    expect((await clinic.doctor.api.get('/api/entity/AuditEntity')).totalCount).to.equal(0);
  });

  it("chains each entry to the one before, under the installation's key", async () => {
    const secret = readFileSync(`${clinic.installation.dataDir}/secret.key`);
    const key = createHmac('sha256', secret).update('audit').digest();
    const keyed = (text: string) => createHmac('sha256', key).update(text).digest('hex');
    const chain = await eventually(async () => {
      const firstFive = await entries('sequence=1&sequence=2&sequence=3&sequence=4&sequence=5');
      expect(firstFive).to.have.length(5);
      return firstFive.toSorted((a: any, b: any) => a.sequence - b.sequence);
    });
    chain.forEach((e: any, index: number) => {
      const sealed = [
        e.sequence,
        e.id,
        e.created,
        e.eventType,
        e.eventDetail,
        e.userId,
        e.siteId,
        e.patientId,
        e.studyId,
        e.entityName,
        e.recordId,
        e.actorName,
      ];
      expect(e.hash).to.equal(keyed(JSON.stringify([chain[index - 1]?.hash ?? null, ...sealed])));
    });
  });
});
