import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { createClinic, unique, type Clinic, type TestUser } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../../../../test/support/reports.ts';
import { clipsOf, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';

describe('what a site and its staff add to reports', () => {
  let clinic: Clinic;
  let doctor: TestUser['api'];
  let scientist: TestUser;
  let stranger: TestUser['api'];

  before(async () => {
    clinic = await createClinic();
    doctor = clinic.doctor.api;
    scientist = await clinic.addUser('CARDIAC_SCIENTIST');
    stranger = (await createClinic()).doctor.api;
  });

  it('a translation file rewords that site’s drafts key by key, and a broken one is refused with its cause', async () => {
    const own = await createClinic();
    const admin = (await own.addUser('SITE_ADMIN')).api;
    const path = `/api/entity/SiteEntity/${own.site.id}/translationFile`;
    const upload = (text: string, api = admin) => api.send('PUT', path, Buffer.from(text));
    const { id } = await own.addStudy();
    await measure(own.doctor.api, id, NORMAL_READINGS);

    const key = 'left-ventricle.systolic.normal.conclusion';
    const file = JSON.stringify({ ...(await admin.get(path)), [key]: 'Gute LV-Funktion [EF {ef}].' });
    expect((await upload(file, own.doctor.api)).status).to.equal(403);
    expect((await upload(file, stranger)).status).to.equal(404);
    expect((await stranger.send('GET', path)).status).to.equal(404);
    expect((await upload(`\uFEFF${file}`)).status).to.equal(204);
    expect((await admin.get(`/api/entity/SiteEntity/${own.site.id}`)).translationFile).to.have.keys(key);

    const broken = {
      '{"a": ': 'not JSON',
      '[]': 'one JSON object',
      '{"lv.typo": "x"}': '"lv.typo"',
      [`{"${key}": "{eff}"}`]: '{eff}',
    };
    for (const [text, cause] of Object.entries(broken)) expect((await upload(text)).body.message).to.contain(cause);
    expect((await admin.get(reportPath(id))).reportData)
      .to.contain('1. Gute LV-Funktion (EF 60%).')
      .and.to.contain('systolic function is normal');
    await admin.delete(path);
    expect((await admin.get(reportPath(id))).reportData).not.to.contain('Gute');
  });

  it('with the structured editor off, the text is the report', async () => {
    const own = await createClinic({ advancedReportBuilder: false });
    const { id } = await own.addStudy();
    const { api } = own.doctor;
    await measure(api, id, NORMAL_READINGS);
    const { reportData } = await api.get(reportPath(id));
    const { body } = await postReport(api, id, { ...CONFIRM, reportData: `${reportData}\nRepeat in a year.` });
    const { signedDocument } = await api.get(`/api/entity/ReportEntity/${body.id}`);
    expect(signedDocument.conclusions).to.eql(['Normal left ventricular systolic function (EF 60%).']);
    expect(signedDocument.recommendations).to.equal('Repeat in a year.');
  });

  it('a site names its own stages for the wall-motion plot', async () => {
    const own = await createClinic({ rwmaPlotLabels: { STRESS_ECHO: ['Baseline', 'Peak', 'Recovery'] } });
    const stagesOf = async (studyType: string) =>
      (await own.doctor.api.get(`${reportPath((await own.addStudy({}, { studyType })).id)}/context`)).template.stages;
    expect(await stagesOf('STRESS_ECHO')).to.eql(['Baseline', 'Peak', 'Recovery']);
    expect(await stagesOf('DOBUTAMINE_STRESS_ECHO')).to.eql(['Rest', 'Low Dose', 'Peak', 'Recovery']);
  });

  it('a sentence template is its owner’s alone, or its site’s to use and a doctor’s to change', async () => {
    const path = '/api/entity/SentenceTemplateEntity';
    const template = { studyType: 'ECHO', sentences: { findings: {} } };
    await doctor.post(path, { ...template, name: 'Mine', userId: clinic.doctor.id });
    const shared = await doctor.post(path, { ...template, name: 'Ours', siteId: clinic.site.id });
    const namesFor = async (api: TestUser['api']) =>
      (await api.get(`${path}?orderBy=name`)).data.map(({ name }: any) => name);
    expect([await namesFor(doctor), await namesFor(scientist.api), await namesFor(stranger)]).to.eql([
      ['Mine', 'Ours'],
      ['Ours'],
      [],
    ]);
    expect((await scientist.api.send('PUT', `${path}/${shared.id}`, { name: 'Theirs' })).status).to.equal(403);
    expect(
      (await stranger.send('POST', path, { ...template, name: 'In', siteId: clinic.site.id })).status,
    ).to.be.within(400, 404);
  });

  it('the pick lists name the site’s own staff, and no doctor who cannot sign there', async () => {
    await clinic.addUser('REPORTING_DOCTOR', 'VIEW_ONLY');
    const list = (name: string) => doctor.get(`/api/entity/SiteEntity/${name}/${clinic.site.id}`);
    expect([await list('GetSonographers'), await list('GetReportingDoctors'), await list('GetTrainees')]).to.eql([
      [scientist.name],
      [clinic.doctor.name],
      [],
    ]);
  });

  it('key images come from the study’s own frames, are frozen by signing, and come back when an amendment is discarded', async () => {
    const phantom = await makeStudy({
      patient: { id: unique() },
      referrer: 'Referrer^Robin',
      size: 'tiny',
      protocol: 'brief',
    });
    await stow(doctor, clinic.site.id, phantom.files);
    const { id } = await studyWithFiles(doctor, phantom.studyInstanceUid, phantom.files.length);
    await eventually(async () => expect((await doctor.get(reportPath(id))).reportData).to.contain('EF 60%'));
    const { studyFileId } = (await clipsOf(doctor, id))[0]!;
    const keep = (studyId: string, frame: number) =>
      doctor.send('POST', `/api/entity/StudyEntity/${studyId}/keyImages`, { studyFileId, frame });

    expect((await keep((await clinic.addStudy()).id, 1)).status).to.equal(400);
    expect((await keep(id, 9999)).status).to.equal(400);
    const { body: kept } = await keep(id, 3);
    await doctor.put(`/api/entity/StudyEntity/${id}/keyImages/${kept.id}`, { caption: 'End-systole' });
    const { body } = await postReport(doctor, id, CONFIRM);
    const signed = [{ studyFileId, frame: 3, caption: 'End-systole' }];
    expect((await doctor.get(`/api/entity/ReportEntity/${body.id}`)).signedDocument.keyImages).to.eql(signed);
    expect((await keep(id, 4)).status).to.equal(403);

    await postReport(doctor, id, { isAutosave: true });
    const statuses = [];
    for (const frame of [3, 4, 5, 6, 7, 8, 9]) statuses.push((await keep(id, frame)).status);
    expect(statuses).to.eql([200, 200, 200, 200, 200, 200, 409]);
    await doctor.delete(`${reportPath(id)}/amendment`);
    const { data } = await doctor.get(`/api/entity/KeyImageEntity?studyId=${id}`);
    expect(data.map(({ frame, caption }: any) => ({ studyFileId, frame, caption }))).to.eql(signed);
  });
});
