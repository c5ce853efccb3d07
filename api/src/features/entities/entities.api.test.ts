import { expect } from 'chai';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';

describe('the entity calls', () => {
  let here: Clinic;
  let elsewhere: Clinic;
  let study: any;
  before(async () => {
    [here, elsewhere] = await Promise.all([createClinic(), createClinic()]);
    study = await here.addStudy();
  });
  const statusOf = async (api: ApiClient, method: string, path: string, body?: object) =>
    (await api.send(method, `/api/entity/${path}`, body)).status;

  it('creates, reads, filters, changes only the given fields, and deletes', async () => {
    const { api } = here.doctor;
    const text = `O'Brien "?" \\ <b> 山田 😀`;
    const { id } = await api.post('/api/entity/ReferrerEntity', {
      siteId: here.site.id,
      lastName: ` ${text} `,
      practice: 'One',
    });
    const changed = await api.put(`/api/entity/ReferrerEntity/${id}`, { practice: 'Two' });
    expect(changed).to.include({ lastName: text, practice: 'Two' });
    const list = await api.get(`/api/entity/ReferrerEntity?lastName=${encodeURIComponent(text)}`);
    expect(list).to.deep.equal({ data: [changed], totalCount: 1 });
    await api.delete(`/api/entity/ReferrerEntity/${id}`);
    expect(await statusOf(api, 'GET', `ReferrerEntity/${id}`)).to.equal(404);
  });

  it('names every invalid field at once', async () => {
    const body = {
      siteId: here.site.id,
      name: ' ',
      dob: '1970-02-30',
      gender: 'male',
      colour: 'red',
      patientId: 'x'.repeat(65),
    };
    const answer = await here.admin.send('POST', '/api/entity/PatientEntity', body);
    expect(answer.status).to.equal(400);
    expect(answer.body.errors).to.have.deep.members([
      { field: 'name', message: 'This field is required' },
      { field: 'dob', message: 'This field must be a date such as 1970-12-31' },
      { field: 'gender', message: 'This field must be one of MALE, FEMALE, OTHER, NA' },
      { field: 'colour', message: 'There is no such field' },
      { field: 'patientId', message: 'This field takes at most 64 characters, and has 65' },
    ]);
  });

  it('keeps short text on one line, and refuses an identifier that is not', async () => {
    const { id, patientId } = await here.addStudy();
    const put = async (path: string, body: object) =>
      (await here.doctor.api.send('PUT', `/api/entity/${path}`, body)).body;
    const typed = { sonographer: '\0Sam\r\nPID|1\tLee\u2028', trainee: '\u001B', clinicalDetails: 'One\nTwo' };
    expect(await put(`StudyEntity/${id}`, typed)).to.include({
      sonographer: 'Sam PID|1 Lee',
      trainee: null,
      clinicalDetails: 'One\nTwo',
    });
    expect((await put(`PatientEntity/${patientId}`, { patientId: 'AB\r100' })).errors).to.deep.equal([
      { field: 'patientId', message: 'This field cannot hold a line break, a tab or another control character' },
    ]);
  });

  it('takes a time without a zone as UTC, and names one that cannot be', async () => {
    const { id, patientId } = await here.addStudy();
    const put = async (path: string, body: object) => (await here.admin.send('PUT', `/api/entity/${path}`, body)).body;
    const moved = await put(`StudyEntity/${id}`, { studyDate: '2026-03-02 04:05:06' });
    expect(moved.studyDate).to.equal('2026-03-02T04:05:06.000Z');
    for (const studyDate of ['2026-12-31T23:59:60Z', '9999-12-31T23:59:59-12:00', '0000-01-01T00:00:00Z'])
      expect((await put(`StudyEntity/${id}`, { studyDate })).errors[0].field).to.equal('studyDate');
    const births = { '2999-01-01': 'D.O.B cannot be in the future', '0196-05-17': 'D.O.B cannot be before 1900' };
    for (const [dob, message] of Object.entries(births))
      expect((await put(`PatientEntity/${patientId}`, { dob })).errors).to.eql([{ field: 'dob', message }]);
    const { errors } = await put(`SiteEntity/${here.site.id}`, { idleLockMinutes: 0 });
    expect(errors[0].message).to.equal('This field must be at least 1');
  });

  it('refuses a body that is not JSON, or is too large, with the cause', async () => {
    const post = (body: string, type: string) =>
      here.admin.send('POST', '/api/entity/SiteEntity', Buffer.from(body), { 'Content-Type': type });
    expect((await post('{"a":', 'application/json')).body.message).to.match(/^The body is not valid JSON/);
    expect((await post('a=1', 'application/x-www-form-urlencoded')).status).to.equal(415);
    expect((await post(JSON.stringify({ a: 'x'.repeat(2_200_000) }), 'application/json')).status).to.equal(413);
  });

  it('lets the database settle a race for a unique value, and keeps patient ids per site', async () => {
    const patient = { patientId: unique(), name: 'Twin' };
    const create = (siteId: string) => statusOf(here.admin, 'POST', 'PatientEntity', { ...patient, siteId });
    expect(await Promise.all([create(here.site.id), create(here.site.id)])).to.have.members([200, 409]);
    expect(await create(elsewhere.site.id)).to.equal(200);
  });

  it('refuses to delete what is in use', async () => {
    const { status, body } = await here.admin.send('DELETE', `/api/entity/SiteEntity/${here.site.id}`);
    expect([status, body.code]).to.deep.equal([409, 'IN_USE']);
  });

  it('takes a record back as it was read', async () => {
    const read = await here.doctor.api.get(`/api/entity/StudyEntity/${study.id}`);
    const saved = await here.doctor.api.put(`/api/entity/StudyEntity/${study.id}`, { ...read, accessionNumber: 'A1' });
    expect(saved.accessionNumber).to.equal('A1');
  });

  it('gives a visitor nothing', async () => {
    const visitor = new ApiClient(here.installation.url);
    for (const path of ['PatientEntity', `StudyEntity/${study.id}`, 'StudyEntity/study_list', 'AuditEntity']) {
      expect(await statusOf(visitor, 'GET', path), path).to.equal(401);
    }
  });

  it("makes another site's rows look missing, to reads, writes and references alike", async () => {
    const { api } = await elsewhere.addUser('CARDIAC_SCIENTIST');
    expect(await api.get(`/api/entity/StudyEntity?siteId=${here.site.id}`)).to.deep.equal({ data: [], totalCount: 0 });
    expect(await statusOf(api, 'GET', `StudyEntity/${study.id}`)).to.equal(404);
    expect(await statusOf(api, 'PUT', `PatientEntity/${study.patientId}`, { name: 'Mine' })).to.equal(404);
    expect(
      await statusOf(api, 'POST', 'PatientEntity', { siteId: here.site.id, patientId: '1', name: 'Mine' }),
    ).to.equal(404);
    expect(
      await statusOf(api, 'POST', 'DoctorEntity', { studyId: study.id, doctorType: 'REFERRING', lastName: 'Me' }),
    ).to.equal(404);
  });

  it('refuses a row that joins two sites, even from a super admin', async () => {
    const referrer = await here.admin.post('/api/entity/ReferrerEntity', {
      siteId: elsewhere.site.id,
      lastName: 'Far',
    });
    const doctor = { studyId: study.id, doctorType: 'REFERRING', lastName: 'Far', referrerId: referrer.id };
    const { body } = await here.admin.send('POST', '/api/entity/DoctorEntity', doctor);
    expect(body.errors).to.deep.equal([{ field: 'referrerId', message: 'This record belongs to another site' }]);
  });

  it('tells a view-only user what they may do, and holds them to it', async () => {
    const { api } = await here.addUser('REPORTING_DOCTOR', 'VIEW_ONLY');
    expect((await api.get(`/api/entity/StudyEntity/${study.id}`)).actions).to.deep.equal(['read']);
    expect(await statusOf(api, 'PUT', `StudyEntity/${study.id}`, { urgent: true })).to.equal(403);
  });

  it('lets nobody get round a workflow or promote themselves', async () => {
    for (const change of [{ reportStatus: 'CONFIRMED' }, { distributed: true }, { siteId: elsewhere.site.id }]) {
      expect(await statusOf(here.admin, 'PUT', `StudyEntity/${study.id}`, change)).to.equal(403);
    }
    expect(
      await statusOf(here.admin, 'POST', 'ReportEntity', { studyId: study.id, version: 1, reportStatus: 'CONFIRMED' }),
    ).to.equal(403);
    const { api, id } = here.doctor;
    expect(await statusOf(api, 'PUT', `UserEntity/${id}`, { groups: ['SuperAdmin'] })).to.equal(403);
    expect(await statusOf(api, 'POST', 'UserSiteAccessEntity', { userId: id, siteId: elsewhere.site.id })).to.equal(
      403,
    );
  });

  it('never answers, filters on or sorts by a secret', async () => {
    expect(await here.admin.get(`/api/entity/UserEntity/${here.doctor.id}`)).not.to.have.property('password');
    expect(await here.admin.get(`/api/entity/SiteEntity/${here.site.id}`)).not.to.have.property('accessKey');
    expect(await statusOf(here.admin, 'GET', 'SiteEntity?accessKey=x')).to.equal(400);
    expect(await statusOf(here.admin, 'GET', 'UserEntity?orderBy=password')).to.equal(400);
    expect(await statusOf(here.admin, 'GET', 'SignInEntity')).to.equal(404);
  });
});
