import { expect } from 'chai';
import { createClinic, type Clinic, type TestUser } from '../../../../test/support/clinic.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../../../../test/support/reports.ts';

describe('a report', () => {
  let clinic: Clinic;
  let doctor: TestUser['api'];
  let colleague: TestUser;
  let scientist: TestUser;

  before(async () => {
    clinic = await createClinic();
    doctor = clinic.doctor.api;
    colleague = await clinic.addUser('REPORTING_DOCTOR');
    scientist = await clinic.addUser('CARDIAC_SCIENTIST');
  });

  async function measuredStudy(patient = {}) {
    const study = await clinic.addStudy(patient);
    await measure(doctor, study.id, NORMAL_READINGS);
    return study;
  }
  async function signedStudy() {
    const study = await measuredStudy();
    expect((await postReport(doctor, study.id, CONFIRM)).status).to.equal(200);
    return study;
  }
  const studyNow = (id: string) => doctor.get(`/api/entity/StudyEntity/${id}`);
  const rowsOf = async (id: string) => (await doctor.get(`/api/entity/ReportEntity?studyId=${id}`)).data;
  const signedRows = async (id: string) =>
    (await rowsOf(id)).filter((row: any) => row.signedDocument).toSorted((a: any, b: any) => a.version - b.version);
  async function setEsv(studyId: string, value: number) {
    const [reading] = (await doctor.get(`/api/entity/MeasurementEntity?studyId=${studyId}&name=lvesvBiplane`)).data;
    return doctor.send('PUT', `/api/entity/MeasurementEntity/${reading.id}`, { value });
  }

  it('is drafted from the measurements before anyone saves, and reading it stores nothing', async () => {
    const { id } = await measuredStudy();
    const report = await doctor.get(reportPath(id));
    expect(report).to.include({ id: null, version: 0, reportStatus: 'NOT_REPORTED' });
    expect(report.reportDataGenerated.conclusions[0].sentence).to.equal(
      'Normal left ventricular systolic function (EF 60%).',
    );
    expect(await rowsOf(id)).to.eql([]);
  });

  it('keeps its status on an autosave, and becomes provisional on a save', async () => {
    const { id } = await measuredStudy();
    const autosaved = await postReport(scientist.api, id, { isAutosave: true });
    expect(autosaved.body).to.include({ version: 1, reportStatus: 'NOT_REPORTED' });
    const saved = await postReport(scientist.api, id, { reportStatus: 'PROVISIONAL' });
    expect(saved.body).to.include({ version: 2, reportStatus: 'PROVISIONAL' });
    expect(await studyNow(id)).to.include({ reportStatus: 'PROVISIONAL', sonographer: scientist.name });
    expect((await postReport(doctor, id, { ...CONFIRM, isAutosave: true })).body.reportStatus).to.equal('PROVISIONAL');
  });

  it('freezes identity, measurements and signer when a reporting doctor confirms it', async () => {
    const study = await measuredStudy();
    const { body } = await postReport(doctor, study.id, { ...CONFIRM, reportingDoctor: colleague.id });
    expect(body).to.include({ reportStatus: 'CONFIRMED', reportingDoctor: clinic.doctor.id });
    await doctor.put(`/api/entity/PatientEntity/${study.patient.id}`, { lastName: 'Renamed' });
    const [{ signedDocument }] = await signedRows(study.id);
    expect(signedDocument.patient).to.include({ lastName: 'Sample', dob: '1960-05-17' });
    expect(signedDocument.measurements.find(({ key }: any) => key === 'efBiplane')).to.include({
      display: '60',
      normalRange: '52–72',
    });
    expect(signedDocument.signature.doctor).to.include({
      name: `Dr ${clinic.doctor.name}`,
      providerNumber: '2426621B',
    });
    expect(signedDocument.schemes).to.eql(['Chambers, right heart and aorta: ASE/EACVI 2015']);
    const audits = await clinic.admin.get(`/api/entity/AuditEntity?studyId=${study.id}&eventType=SIGN`);
    expect(audits.data.map(({ userId }: any) => userId)).to.eql([clinic.doctor.id]);
  });

  it('needs a conclusion, and takes one that the caller adds', async () => {
    const { id } = await clinic.addStudy();
    const refused = await postReport(doctor, id, CONFIRM);
    expect(refused.status).to.equal(400);
    expect(refused.body.errors).to.eql([{ field: 'conclusions', message: 'The report has no conclusion.' }]);
    await postReport(doctor, id, CONFIRM, 'Limited study <b>&{{7*7}}.');
    expect((await signedRows(id))[0].signedDocument.conclusions).to.eql(['Limited study <b>&{{7*7}}.']);
  });

  it('saves without a referrer or a birth date, and is not signed without them', async () => {
    const { id, patient } = await clinic.addStudy({ dob: null });
    const [referrer] = (await doctor.get(`/api/entity/DoctorEntity?studyId=${id}`)).data;
    await clinic.admin.delete(`/api/entity/DoctorEntity/${referrer.id}`);
    expect((await postReport(doctor, id, { reportStatus: 'PROVISIONAL' }, 'Normal study.')).status).to.equal(200);
    const { body } = await postReport(doctor, id, CONFIRM);
    expect(body.message).to.equal('Referring doctor must be populated');
    expect(body.errors.map(({ message }: any) => message)).to.eql([
      'Enter a referring doctor',
      'Enter the date of birth',
    ]);
    expect((await doctor.get(reportPath(id))).checks.blocking).to.eql(body.errors);

    await doctor.post('/api/entity/DoctorEntity', {
      studyId: id,
      doctorType: 'REFERRING',
      firstName: 'Kim',
      lastName: 'Lee',
    });
    await doctor.put(`/api/entity/PatientEntity/${patient.id}`, { dob: '1960-05-17' });
    await postReport(doctor, id, CONFIRM);
    expect((await signedRows(id))[0].signedDocument.referrer).to.include({ prefix: 'Dr', lastName: 'Lee' });
  });

  it('stops for a contradiction until it is acknowledged, and always for a blank', async () => {
    const { id } = await measuredStudy();
    await setEsv(id, 70);
    const warned = await postReport(doctor, id, { reportStatus: 'CONFIRMED' }, 'Normal systolic function.');
    expect(warned.body.code).to.equal('REPORT_WARNINGS');
    expect(warned.body.errors[0].message).to.contain('EF biplane 30%');
    expect((await postReport(doctor, id, CONFIRM, 'A mass of ___ mm.')).body.code).to.equal('REPORT_INCOMPLETE');
    await postReport(doctor, id, CONFIRM, 'Normal systolic function.');
    expect((await signedRows(id))[0].acknowledgedWarnings).to.have.length(1);
  });

  it('is not signed over numbers or an identity that changed after the doctor read it', async () => {
    const { id, patient } = await measuredStudy();
    for (const change of [
      () => setEsv(id, 70),
      () => doctor.put(`/api/entity/PatientEntity/${patient.id}`, { dob: '1961-01-01' }),
    ]) {
      const seen = await doctor.get(reportPath(id));
      await change();
      expect((await doctor.send('POST', reportPath(id), { ...seen, ...CONFIRM })).body.code).to.equal('BASIS_CHANGED');
    }
    expect(await rowsOf(id)).to.eql([]);
  });

  it('refuses a save based on an outdated version, answering both', async () => {
    const { id } = await clinic.addStudy();
    const opened = await doctor.get(reportPath(id));
    await postReport(colleague.api, id, {}, 'Theirs.');
    opened.reportDataGenerated.recommendations = 'Mine.';
    const { status, body } = await doctor.send('POST', reportPath(id), opened);
    expect(status).to.equal(409);
    expect(body.current.reportData).to.contain('Theirs.');
    expect(body.yours.recommendations).to.equal('Mine.');
  });

  it('is signed once when two doctors confirm together', async () => {
    const { id } = await measuredStudy();
    const body = { ...(await doctor.get(reportPath(id))), ...CONFIRM };
    const answers = await Promise.all(
      [doctor, colleague.api, doctor].map((api) => api.send('POST', reportPath(id), body)),
    );
    expect(answers.filter(({ status }) => status === 200)).to.have.length(1);
    expect(await rowsOf(id)).to.have.length(1);
  });

  it('is refused, with the field named, when it is malformed or far too long', async () => {
    const { id } = await clinic.addStudy();
    const fieldRefused = async (reportDataGenerated: object) =>
      (await postReport(doctor, id, { reportDataGenerated })).body.errors[0].field;
    expect(await fieldRefused({ conclusions: [{ id: 'a' }] })).to.equal('reportDataGenerated.conclusions.0.sentence');
    expect(await fieldRefused({ rwmaPlotData: { Rest: ['1'] } })).to.equal('reportDataGenerated.rwmaPlotData.Rest');
    const conclusions = Array.from({ length: 100 }, () => ({ sentence: '{inducedDefects}'.repeat(200) }));
    expect(await fieldRefused({ conclusions })).to.equal('reportDataGenerated');
  });

  it('is never saved onto another study', async () => {
    const [first, second] = [await clinic.addStudy(), await clinic.addStudy()];
    const answer = await doctor.send('POST', reportPath(second.id), await doctor.get(reportPath(first.id)));
    expect(answer.body.code).to.equal('WRONG_STUDY');
  });

  it('stays current while an amendment, which unlocks the measurements, waits for its reason', async () => {
    const { id } = await signedStudy();
    const [original] = await signedRows(id);
    expect((await setEsv(id, 55)).status).to.equal(409);

    expect((await postReport(doctor, id, { isAutosave: true })).body).to.include({
      reportStatus: 'PROVISIONAL',
      amending: true,
    });
    expect(await studyNow(id)).to.include({ reportStatus: 'CONFIRMED', amending: true });
    expect((await setEsv(id, 55)).status).to.equal(200);
    expect((await postReport(doctor, id, CONFIRM)).body.errors[0].field).to.equal('amendmentReason');
    await postReport(doctor, id, { ...CONFIRM, amendmentReason: 'Retraced.' });

    const [first, second] = await signedRows(id);
    expect(first).to.eql(original);
    expect(second.signedDocument.conclusions).to.eql(['Mildly reduced left ventricular systolic function (EF 45%).']);
    expect(second.signedDocument.signature.amendmentReason).to.equal('Retraced.');
    expect(await studyNow(id)).to.include({ amending: false });
  });

  it('returns to the signed version when an amendment is discarded', async () => {
    const { id } = await signedStudy();
    await postReport(doctor, id, { reportStatus: 'PROVISIONAL' }, 'Second thoughts.');
    await doctor.delete(`${reportPath(id)}/amendment`);
    const report = await doctor.get(reportPath(id));
    expect(report).to.include({ reportStatus: 'CONFIRMED', amending: false, version: 1 });
    const versions = (await doctor.get(`${reportPath(id)}/versions`)).data;
    expect(versions.map(({ text }: any) => text.includes('Second thoughts.'))).to.eql([true, false]);
  });

  it('once confirmed is closed to others, though another doctor may sign an addendum that an amendment keeps', async () => {
    const { id } = await signedStudy();
    const addendum = `${reportPath(id)}/addendum`;
    for (const { api } of [colleague, scientist]) {
      expect((await postReport(api, id, { reportStatus: 'PROVISIONAL' })).status).to.equal(403);
    }
    expect((await scientist.api.send('POST', addendum, { text: 'No.' })).status).to.equal(403);
    await colleague.api.post(addendum, { text: 'Discussed at the valve meeting.' });
    await postReport(doctor, id, { ...CONFIRM, amendmentReason: 'Wording.' }, 'Added.');

    const [first, second, third] = (await signedRows(id)).map((row: any) => row.signedDocument);
    expect(second.signature).to.eql(first.signature);
    expect(second.addenda[0].doctor.name).to.equal(`Dr ${colleague.name}`);
    expect(third.addenda).to.eql(second.addenda);
    expect((await studyNow(id)).reportingDoctorId).to.equal(clinic.doctor.id);
  });

  it('is written by clinicians with full access only, and confirmed by doctors only', async () => {
    const { id } = await measuredStudy();
    const readers = [
      await clinic.addUser('SITE_ADMIN'),
      await clinic.addUser('SITE_USER'),
      await clinic.addUser('REPORTING_DOCTOR', 'VIEW_ONLY'),
    ];
    for (const api of [clinic.admin, ...readers.map((user) => user.api)]) {
      expect((await api.get(reportPath(id))).actions).to.eql([]);
      expect((await postReport(api, id, { reportStatus: 'PROVISIONAL' })).status).to.equal(403);
    }
    expect((await postReport(scientist.api, id, CONFIRM)).status).to.equal(403);
    const forged = { studyId: id, version: 1, reportStatus: 'CONFIRMED', reportDataGenerated: {} };
    expect((await doctor.send('POST', '/api/entity/ReportEntity', forged)).status).to.equal(403);
  });

  it('gives a user of another site nothing by any of its routes', async () => {
    const { id } = await signedStudy();
    const report = await doctor.get(reportPath(id));
    const stranger = (await createClinic()).doctor.api;
    const calls: [string, string, object?][] = [
      ['GET', reportPath(id)],
      ['GET', `${reportPath(id)}/context`],
      ['GET', `${reportPath(id)}/versions`],
      ['POST', reportPath(id), report],
      ['POST', `${reportPath(id)}/addendum`, { text: 'No.' }],
      ['DELETE', `${reportPath(id)}/amendment`],
      ['POST', `/api/entity/StudyEntity/${id}/keyImages`, { studyFileId: id, frame: 1 }],
      ['PUT', `/api/entity/StudyEntity/${id}/keyImages/${id}`, { caption: '' }],
      ['DELETE', `/api/entity/StudyEntity/${id}/keyImages/${id}`],
      ['GET', `/api/entity/ReportEntity/${report.id}`],
      ['GET', `/api/entity/SiteEntity/GetSonographers/${clinic.site.id}`],
    ];
    for (const [method, path, body] of calls)
      expect((await stranger.send(method, path, body)).status, path).to.equal(404);
  });
});
