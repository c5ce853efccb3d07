import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { resultOf } from '../../../../test/support/files.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../../../../test/support/reports.ts';
import { newUid, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';

const [STUDY, PATIENT] = ['/api/entity/StudyEntity', '/api/entity/PatientEntity'];

describe('patients and their studies', () => {
  let clinic: Clinic;
  let other: Clinic;
  before(async () => ([clinic, other] = await Promise.all([createClinic(), createClinic()])));

  async function signedStudy() {
    const study = await clinic.addStudy();
    await measure(clinic.doctor.api, study.id, NORMAL_READINGS);
    expect((await postReport(clinic.doctor.api, study.id, CONFIRM, 'Normal study.')).status).to.equal(200);
    return study;
  }

  it('finds previous studies by the patient’s key, never by a shared name or patient id', async () => {
    const namesake = { firstName: 'Jo', lastName: 'Twin', name: 'Jo Twin' };
    const id = unique();
    const today = await clinic.addStudy({ ...namesake, patientId: id });
    const { patientId } = today;
    const earlier = await clinic.admin.post(STUDY, { patientId, studyType: 'ECHO', studyDate: '2020-01-01T00:00:00Z' });
    const strangers = [await clinic.addStudy(namesake), await other.addStudy({ ...namesake, patientId: id })];
    const previous = async (api: Clinic['admin'], key: string) =>
      (await api.get(`${STUDY}/study_list?patientId=${key}`)).data.map((study: any) => study.id);
    expect(await previous(clinic.admin, patientId)).to.deep.equal([today.id, earlier.id]);
    expect(await previous(clinic.doctor.api, strangers[1].patientId)).to.deep.equal([]);
  });

  it('changes nothing on a GET, or on a POST without the anti-forgery header', async () => {
    const { id } = await clinic.addStudy();
    await clinic.admin.delete(`${STUDY}/${id}`);
    const signed = await signedStudy();
    for (const path of [`${STUDY}/Restore/${id}`, `${STUDY}/SendReport/${signed.id}`]) {
      expect((await clinic.admin.send('GET', path)).status).to.equal(404);
      expect((await clinic.admin.send('POST', path, {}, { 'x-xsrf-token': '' })).status).to.equal(403);
    }
    expect((await clinic.admin.send('GET', `${STUDY}/${id}`)).status).to.equal(404);
  });

  it('registers a patient with a first study and its referrer, all or nothing', async () => {
    const { api } = await clinic.addUser('SITE_USER');
    const study = {
      studyType: 'HOLTERTWENTYFOURHR',
      clinicalDetails: 'Palpitations',
      referrerPrefix: 'Dr',
      referrerFirstName: 'Robin',
      referrerLastName: 'Referrer',
    };
    const form = {
      ...study,
      siteId: clinic.site.id,
      patientId: 'NEW1',
      firstName: 'Ada',
      lastName: 'Novel',
      dob: '1980-02-03',
      gender: 'FEMALE',
    };
    const register = (changes = {}, by = api) => by.send('POST', `${PATIENT}/NewPatient`, { ...form, ...changes });
    const holder = () => api.get(`${PATIENT}/ValidatePatientId/NEW1/${clinic.site.id}`);
    expect((await register({}, clinic.doctor.api)).status).to.equal(403);
    expect((await register({ siteId: other.site.id })).status).to.equal(404);
    expect((await register({ lastName: ' ' })).body.errors).to.deep.equal([
      { field: 'lastName', message: 'Last name is required.' },
    ]);
    expect((await register({ dob: '2999-01-01' })).body.message).to.equal('D.O.B cannot be in the future');
    expect((await register({ studyType: 'ECHO' })).status).to.equal(400);
    expect(await holder()).to.deep.equal({});

    const { body: first } = await register();
    expect(first).to.include({ reportStatus: 'NOT_REPORTED_HOLTER', urgent: false });
    expect((await api.get(`/api/entity/DoctorEntity?studyId=${first.id}`)).data[0].lastName).to.equal('Referrer');
    expect(await holder()).to.deep.equal({ id: first.patientId });
    expect((await register({ patientId: 'new1 ' })).body).to.include({
      message: 'Patient already exists',
      id: first.patientId,
    });
    const second = await api.post(`${PATIENT}/${first.patientId}/NewStudy`, { ...study, studyType: 'CTCA' });
    expect(second.reportStatus).to.equal('NOT_REPORTED');
  });

  it('judges an edit by the patient’s site, not the user’s first', async () => {
    const user = await clinic.addUser('SITE_USER');
    await clinic.admin.post('/api/entity/UserSiteAccessEntity', { userId: user.id, siteId: other.site.id });
    const edit = async ({ patient }: any) => user.api.send('PUT', `${PATIENT}/${patient.id}`, { name: 'Sam Changed' });
    expect((await edit(await other.addStudy())).status).to.equal(403);
    expect((await edit(await clinic.addStudy())).body).to.include({ name: 'Sam Changed', lastName: null });
  });

  it('shows a report to anyone at the site, and downloads it for those with full access', async () => {
    const [{ id }, { api }] = [await clinic.addStudy(), await clinic.addUser('SITE_USER', 'VIEW_ONLY')];
    expect((await api.send('GET', `/createReportTXTBasic/${id}`)).status).to.equal(200);
    expect((await api.send('GET', `/createReportTXTBasic/${id}?download=true`)).status).to.equal(403);
  });

  it('keeps a study in its family, and flags a signed one whose date changes', async () => {
    const { id } = await signedStudy();
    const change = (fields: object) => clinic.doctor.api.send('PUT', `${STUDY}/${id}`, fields);
    expect((await change({ studyType: 'CTCA' })).body.message).to.equal('Echo cannot become CT Coronary Angiography.');
    expect((await change({ urgent: true })).body).to.include({ studyType: 'ECHO', amendmentNeeded: null });
    expect((await change({ studyDate: '2026-03-03T00:00:00Z' })).body.amendmentNeeded).to.contain('after signing');
  });

  it('flags a signed report that a corrected patient contradicts, until the correction is undone', async () => {
    const { api } = clinic.doctor;
    const { id, patient } = await signedStudy();
    async function flagsAfter(fields: object) {
      await api.put(`${PATIENT}/${patient.id}`, fields);
      return (await api.get(`${STUDY}/${id}`)).amendmentNeeded !== null;
    }
    const slips = { patientId: unique(), dob: '1960-05-18', gender: 'OTHER' };
    for (const [name, value] of Object.entries(slips)) {
      expect([await flagsAfter({ [name]: value }), await flagsAfter({ [name]: patient[name] })]).to.eql([true, false]);
    }
    expect(await flagsAfter({ lastName: 'Married' })).to.equal(false);
    expect(await flagsAfter({ firstName: 'Rae' })).to.equal(true);
    await api.put(`${STUDY}/${id}`, { studyDate: '2026-03-03T00:00:00Z' });
    expect(await flagsAfter({ firstName: 'Sam' })).to.equal(true);
  });

  it('moves a signed study, which is flagged and not sent until its amendment is signed', async () => {
    const { api } = clinic.doctor;
    const study = await signedStudy();
    const { patient: right } = await clinic.addStudy({ name: 'Rae Right', firstName: 'Rae', lastName: 'Right' });
    const link = await api.post('/api/entity/ShareLinkEntity', {
      studyId: study.id,
      emailAddress: 'gp@clinic.example',
    });
    const move = (patientId: string, by = api) =>
      by.send('POST', `${STUDY}/MoveStudy`, { studyId: study.id, patientId });
    expect((await move((await other.addStudy()).patient.id, clinic.admin)).status).to.equal(400);
    expect((await move(right.id, (await clinic.addUser('SITE_USER', 'VIEW_ONLY')).api)).status).to.equal(403);
    expect((await move(right.id)).body.amendmentNeeded).to.contain(study.patient.patientId);
    expect((await api.get(`/api/entity/ShareLinkEntity/${link.id}`)).revoked).to.equal(true);
    expect((await api.send('POST', `${STUDY}/SendReport/${study.id}`)).body.code).to.equal('AMENDMENT_NEEDED');
    for (const patientId of [study.patient.id, right.id]) {
      const { data } = await clinic.admin.get(`/api/entity/AuditEntity?patientId=${patientId}&searchStr=moved`);
      expect(data.map((entry: any) => entry.userId)).to.deep.equal([clinic.doctor.id]);
    }

    await postReport(api, study.id, { reportStatus: 'PROVISIONAL' });
    await postReport(api, study.id, { ...CONFIRM, amendmentReason: 'Wrong patient' });
    expect((await api.get(`${STUDY}/${study.id}`)).amendmentNeeded).to.equal(null);
    expect(String(await api.get(`${reportPath(study.id)}.txt`)))
      .to.match(/Right/i)
      .and.not.match(/Sample/i);
  });

  it('merges a duplicate, whose later images go to the patient who stays', async () => {
    const { api } = clinic.doctor;
    const { files, studyInstanceUid } = await makeStudy({ patient: { id: unique() }, size: 'tiny', protocol: 'brief' });
    await stow(api, clinic.site.id, files.slice(0, 1));
    const { id, patientId: duplicateId } = await studyWithFiles(api, studyInstanceUid, 1);
    const { dob } = await api.get(`${PATIENT}/${duplicateId}`);
    const { patient: survivor } = await clinic.addStudy({ dob: null });
    const merge = (survivorId: string) => api.send('POST', `${PATIENT}/MergePatients`, { duplicateId, survivorId });
    expect((await merge(duplicateId)).status).to.equal(400);
    expect((await merge(survivor.id)).body).to.include({ name: 'Sam Sample', dob });
    expect((await api.send('GET', `${PATIENT}/${duplicateId}`)).status).to.equal(404);
    await stow(api, clinic.site.id, files.slice(1, 2));
    expect(await studyWithFiles(api, studyInstanceUid, 2)).to.include({
      id,
      patientId: survivor.id,
      amendmentNeeded: null,
    });

    const renumber = (StudyInstanceUid: string) =>
      clinic.admin.send('POST', `${STUDY}/UpdateStudyInstance`, { SourceStudyId: id, StudyInstanceUid });
    expect((await renumber('1.02.x')).status).to.equal(400);
    const uid = newUid();
    await resultOf(clinic.admin, await renumber(uid));
    expect(await api.get(`${STUDY}/${id}/studyFilesCount`)).to.equal(2);
    expect(await api.get(`/dicom-web/studies/${uid}/instances`)).to.have.length(2);
  });
});
