import { PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import { expect } from 'chai';
import { createClinic } from '../../../../test/support/clinic.ts';
import { graphql } from '../../../../test/support/graphql.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../../../../test/support/reports.ts';
import { addPhantom } from '../../../../test/support/browser/viewer.ts';
import { eventually } from '../../../../test/support/eventually.ts';

describe('derived fields', () => {
  it('follow the study, its signed report and its amendment', async () => {
    const { doctor, addStudy } = await createClinic();
    const study = await addStudy();
    const read = async (name: string, filter: string) =>
      (await doctor.api.get(`/api/entity/${name}?derived=true&${filter}`)).data;
    expect((await read('StudyEntity', `id=${study.id}`))[0]).to.include({
      hl7messagesent: false,
      reportMeasurements: null,
      rwmaPlotData: null,
    });
    const { body } = await doctor.api.send('PUT', `/api/entity/StudyEntity/${study.id}`, { hl7messagesent: true });
    expect(body.errors[0].message).to.contain('worked out from other records');

    await measure(doctor.api, study.id, NORMAL_READINGS);
    expect((await postReport(doctor.api, study.id, CONFIRM, 'As first signed.')).status).to.equal(200);
    await postReport(doctor.api, study.id, { reportStatus: 'PROVISIONAL' }, 'As amended.');

    const [amendment] = await read('ReportEntity', `studyId=${study.id}`);
    expect(amendment.advancedreportstring).to.contain('As amended.');
    expect(amendment.originalReportString).to.contain('As first signed.').and.not.contain('As amended.');
    const query = `query($id: ID!) { study(id: $id) { reportMeasurements rwmaPlotData patient { studiesCount } } }`;
    const answer = (await graphql(doctor.api, query, { id: study.id })).data.study;
    expect(answer.reportMeasurements.find(({ key }: any) => key === 'efBiplane').value).to.equal(60);
    expect(answer.rwmaPlotData).to.eql(amendment.reportDataGenerated.rwmaPlotData);
    expect(answer.patient.studiesCount).to.equal(1);
  });

  it('lead to a file and its thumbnail, and count what the cart sent', async () => {
    const clinic = await createClinic();
    const { api } = clinic.doctor;
    const study = await addPhantom(clinic, { protocol: 'brief', report: true });
    const list = async (name: string) => (await api.get(`/api/entity/${name}?derived=true&studyId=${study.id}`)).data;
    const files = await list('StudyFileEntity');
    const clip = files.find(({ image }: any) => image);
    expect((await api.send('GET', clip.thumbnail)).headers.get('content-type')).to.match(/^image\//);
    expect((await api.send('GET', clip.studyFile)).headers.get('content-type')).to.equal('application/dicom');

    await eventually(async () => {
      const [report] = await list('StructuredReportEntity');
      expect(report).to.include({ countFilesReceived: 1, countFilesTotal: (await list('StudyFileEntity')).length });
      expect(report.currentData.map(({ name }: any) => name)).to.include('lvidd');
    });
  });

  it('are all answered on request, and name a super admin in the audit trail', async () => {
    const { admin, site } = await createClinic();
    for (const { name, derived = {} } of PUBLISHED_ENTITIES.filter((entity) => entity.derived)) {
      const { data } = await admin.get(`/api/entity/${name}?derived=true&pageSize=1`);
      for (const record of data) expect(record).to.include.keys(Object.keys(derived));
    }
    const { data } = await admin.get(`/api/entity/AuditEntity?derived=true&recordId=${site.id}&eventType=CREATE`);
    expect(data[0].superAdminId).to.equal((await admin.get('/api/account/me')).id);
  });
});
