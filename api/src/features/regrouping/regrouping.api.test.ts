import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { filesOf, resultOf, stills, studyOfStills, tagsByDcmtk } from '../../../../test/support/files.ts';
import { valuesOf } from '../../../../test/support/measurements.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../../../../test/support/reports.ts';
import { stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { eventually } from '../../../../test/support/eventually.ts';

const STUDIES = '/api/entity/StudyEntity';

describe('merge and split', () => {
  let clinic: Clinic;
  before(async () => (clinic = await createClinic()));
  const merge = (source: any, destination: any) =>
    clinic.doctor.api.send('POST', `${STUDIES}/StudyMerge`, {
      SourceStudyId: source.id,
      DestinationStudyId: destination.id,
    });
  const split = (source: any, StudyFileEntityIds: string[], rest = {}) =>
    clinic.admin.send('POST', `${STUDIES}/StudySplit`, { SourceStudyId: source.id, StudyFileEntityIds, ...rest });
  const sibling = (study: any, count: number, tags = {}) =>
    studyOfStills(clinic, count, { PatientID: study.tags.PatientID, ...tags });
  const idsOf = async (study: any) => (await filesOf(clinic.admin, study.id)).map(({ id }) => id);
  async function drawOn(study: any, name: string, studyFileId: string) {
    const { id } = await clinic.doctor.api.post('/api/entity/MeasurementEntity', {
      studyId: study.id,
      name,
      value: 4,
      unit: 'cm',
    });
    await sql(clinic.installation, "update measurements set source = 'VIEWER', studyFileId = ? where id = ?", [
      studyFileId,
      id,
    ]);
  }
  async function sign(study: any) {
    await clinic.admin.post('/api/entity/DoctorEntity', {
      studyId: study.id,
      doctorType: 'REFERRING',
      prefix: 'Dr',
      firstName: 'Robin',
      lastName: 'Referrer',
    });
    await measure(clinic.doctor.api, study.id, NORMAL_READINGS);
    expect((await postReport(clinic.doctor.api, study.id, CONFIRM, 'Normal study.')).status).to.equal(200);
  }

  it('merges images, measurements and the draft, and sends the cart’s later files after them', async () => {
    const { api } = clinic.doctor;
    const source = await studyOfStills(clinic, 2, { StudyTime: '000000', AccessionNumber: 'A1' });
    const destination = await sibling(source, 3, { StudyTime: '235959' });
    await drawOn(source, 'lvidd', source.fileIds[0]);
    await measure(api, destination.id, { lvidd: '5 cm' });
    await postReport(api, source.id, {}, 'Typed before the merge.');
    await api.post(`${STUDIES}/${source.id}/keyImages`, { studyFileId: source.fileIds[1], frame: 1 });

    expect(await resultOf(api, await merge(source, destination))).to.eql({
      destinationStudyId: destination.id,
      fileCount: 2,
    });
    expect(await idsOf(destination)).to.have.members([...source.fileIds, ...destination.fileIds]);
    expect(await api.get(`${STUDIES}/${destination.id}`)).to.include({
      imageCount: 5,
      studyFilesCount: 5,
      accessionNumber: 'A1',
    });
    expect((await valuesOf(api, destination.id)).lvidd).to.equal(4.5);
    expect((await api.get(reportPath(destination.id))).reportData).to.contain('Typed before the merge.');
    expect((await api.get(`/api/entity/KeyImageEntity?studyId=${destination.id}`)).totalCount).to.equal(1);
    expect((await api.send('GET', `${STUDIES}/${source.id}`)).status).to.equal(404);
    const trail = await clinic.admin.get(
      `/api/entity/AuditEntity?recordId=${source.id}&userId=${clinic.doctor.id}&eventType=UPDATE`,
    );
    expect(JSON.stringify(trail.data)).to.contain(`merged into study ${destination.id}`);

    await stow(api, clinic.site.id, [...source.sent, ...stills(1, source.tags)]);
    await studyWithFiles(api, destination.studyInstanceUID, 6);
  });

  it('merges only the same patient’s echoes of the same day, and never out of a signed study', async () => {
    const study = await studyOfStills(clinic, 1);
    const [stranger, nextDay, signed] = [
      await studyOfStills(clinic, 1),
      await sibling(study, 1, { StudyDate: '20260303', StudyTime: '000000' }),
      await sibling(study, 2),
    ];
    await sign(signed);
    const { data } = await clinic.doctor.api.get(`${STUDIES}/${study.id}/mergeCandidates`);
    expect(data.map(({ id }: any) => id)).to.eql([signed.id]);
    for (const other of [stranger, nextDay, study])
      expect((await merge(study, other)).body.code).to.equal('NOT_MERGEABLE');
    expect((await merge(signed, study)).body.code).to.equal('REPORT_SIGNED');
    expect((await split(signed, signed.fileIds.slice(1))).body.code).to.equal('REPORT_SIGNED');
    await measure(clinic.doctor.api, study.id, { lvidd: '5 cm' });
    expect((await merge(study, signed)).body.code).to.equal('REPORT_SIGNED');
  });

  it('splits under an open amendment, which can still be discarded', async () => {
    const { api } = clinic.doctor;
    const study = await studyOfStills(clinic, 2);
    await drawOn(study, 'lvidd', study.fileIds[1]);
    await sign(study);
    await postReport(api, study.id, { reportStatus: 'PROVISIONAL' });
    await resultOf(clinic.admin, await split(study, study.fileIds.slice(1)));
    expect(await valuesOf(api, study.id)).not.to.have.property('lvidd');
    await api.delete(`${reportPath(study.id)}/amendment`);
    expect((await valuesOf(api, study.id)).lvidd).to.equal(4);
    expect((await api.get(`${STUDIES}/${study.id}`)).amendmentNeeded).to.contain('Images have left');
  });

  it('splits images to another patient, under whose identity and UID they then leave', async () => {
    const { admin, doctor } = clinic;
    const source = await studyOfStills(clinic, 3, { PatientSize: 1.7 });
    const other = await studyOfStills(clinic, 1, { PatientName: 'Other^Olive', PatientBirthDate: '19800102' });
    await eventually(async () => expect((await valuesOf(doctor.api, source.id)).height).to.equal(170));
    await drawOn(source, 'lvidd', source.fileIds[0]);
    await drawOn(source, 'lvids', source.fileIds[2]);
    await admin.put(`${STUDIES}/${source.id}`, { assignedDoctorId: doctor.id });
    await postReport(doctor.api, source.id, {}, 'Words to copy.');
    expect((await split(source, [])).body.message).to.equal('Select at least one image.');
    expect((await split(source, other.fileIds)).status).to.equal(400);

    const options = {
      DestinationStudyId: other.id,
      IncludeMeasurements: true,
      IncludeReports: true,
      IncludeAssignedDoctor: true,
    };
    await resultOf(admin, await split(source, source.fileIds.slice(0, 1), options));
    expect([await idsOf(source), (await idsOf(other)).length]).to.eql([source.fileIds.slice(1), 2]);
    expect(await valuesOf(doctor.api, source.id))
      .to.include({ height: 170, lvids: 4 })
      .and.not.have.property('lvidd');
    expect(await valuesOf(doctor.api, other.id))
      .to.include({ lvidd: 4 })
      .and.not.have.property('lvids');
    expect(await admin.get(`${STUDIES}/${other.id}`)).to.include({ assignedDoctorId: doctor.id, imageCount: 2 });
    expect((await doctor.api.get(reportPath(other.id))).reportData).to.contain('Words to copy.');
    const leaving = tagsByDcmtk(await admin.get(`/api/files/${source.fileIds[0]}`));
    const { PatientID, PatientName, PatientBirthDate, StudyInstanceUID } = other.tags;
    expect(leaving).to.include({ PatientID, PatientName, PatientBirthDate, StudyInstanceUID });
    expect(leaving.SeriesInstanceUID).not.to.equal(source.tags.SeriesInstanceUID);

    // Refused at its last step, it leaves everything where it was.
    const refused = await resultOf(admin, await split(source, source.fileIds.slice(1), options)).catch(
      (error) => error.message,
    );
    expect([refused, await idsOf(source)]).to.satisfy(
      ([message, ids]: any) => /report of its own/.test(message) && ids.length === 2,
    );
    await stow(admin, clinic.site.id, source.sent);
    expect(await idsOf(source)).to.have.length(2);
  });
});
