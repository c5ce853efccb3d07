import { expect } from 'chai';
import { createClinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { amend } from '../../../../test/support/deliveries.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../../../../test/support/reports.ts';

const STUDY = '/api/entity/StudyEntity';

describe('queues and assignment', () => {
  it('holds what is mine, unreported, urgent, overdue or undelivered', async () => {
    const clinic = await createClinic({ turnaroundHours: 24 });
    const { api, id: me, name } = clinic.doctor;
    const namesake = await clinic.addUser('REPORTING_DOCTOR', 'FULL_ACCESS', { name });
    const mine = await clinic.addStudy({}, { assignedDoctorId: me });
    const theirs = await clinic.addStudy({}, { assignedDoctorId: namesake.id, urgent: true });
    const signed = await clinic.addStudy({}, { assignedDoctorId: me, urgent: true });
    await measure(api, signed.id, NORMAL_READINGS);
    await postReport(api, signed.id, CONFIRM, 'Normal study.');
    await sql(
      clinic.installation,
      `update studies set modified = now(3), created = now() - interval if(id = ?, 23, 25) hour,
        deliveryStatus = if(id = ?, 'FAILED', null) where siteId = ?`,
      [mine.id, signed.id, clinic.site.id],
    );
    const ids = async (queue: string) =>
      (await api.get(`${STUDY}/study_list?queue=${queue}`)).data.map(({ id }: any) => id);
    const expected = {
      mine: [mine.id],
      unreported: [theirs.id, mine.id],
      urgent: [theirs.id],
      overdue: [theirs.id],
      failed: [signed.id],
      amend: [],
    };
    for (const [queue, members] of Object.entries(expected)) expect(await ids(queue), queue).to.deep.equal(members);
    expect(await api.get(`${STUDY}/study_queues`)).to.deep.equal({
      mine: 1,
      unreported: 2,
      urgent: 1,
      overdue: 1,
      failed: 1,
      amend: 0,
    });

    const viewer = await clinic.addUser('SITE_USER', 'VIEW_ONLY');
    expect((await viewer.api.send('POST', `${STUDY}/MarkDistributed/${signed.id}`)).status).to.equal(403);
    expect((await api.send('POST', `${STUDY}/MarkDistributed/${mine.id}`)).body.code).to.equal('NOT_CONFIRMED');
    await api.post(`${STUDY}/MarkDistributed/${signed.id}`);
    expect(await ids('failed')).to.deep.equal([]);
    expect((await api.send('PUT', `${STUDY}/${signed.id}`, { distributed: false })).status).to.equal(403);
    await amend(clinic, signed.id);
    expect((await api.get(`${STUDY}/${signed.id}`)).distributed).to.equal(false);
  });

  it('assigns all of a selection or none, and only to a doctor of the site', async () => {
    const [clinic, other] = await Promise.all([createClinic(), createClinic()]);
    const [one, two, elsewhere] = [await clinic.addStudy(), await clinic.addStudy(), await other.addStudy()];
    const { api, id, name } = clinic.doctor;
    const assign = (ids: string[], assignedDoctorId: string | null) =>
      api.send('POST', `${STUDY}/AssignDoctor`, { ids, assignedDoctorId });
    const assigned = async () => (await api.get(`${STUDY}/study_list`)).data.map((study: any) => study.assignedDoctor);
    expect((await assign([one.id, elsewhere.id], id)).status).to.equal(404);
    expect((await assign([one.id], other.doctor.id)).status).to.equal(400);
    expect(await assigned()).to.deep.equal([null, null]);
    await assign([one.id, two.id], id);
    await assign([one.id], null);
    expect(await assigned()).to.deep.equal([name, null]);
    expect((await api.put(`${STUDY}/${one.id}`, { assignedDoctor: name })).assignedDoctorId).to.equal(id);
    expect((await api.get('/api/entity/UserEntity/reporting_doctors')).data).to.deep.equal([
      { id, name, label: name, siteIds: [clinic.site.id] },
    ]);
  });
});
