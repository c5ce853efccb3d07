import { makeStudy, type StudyOptions } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import {
  answerWith,
  MOVE_ANSWER,
  startPacs,
  startStorescp,
  transferBecomes,
  usePacs,
  type Pacs,
} from '../../../../test/support/stand-ins/pacs.ts';

describe('a patient’s studies in the PACS', () => {
  let clinic: Clinic;
  let pacs: Pacs;
  before(async () => {
    [clinic, pacs] = await Promise.all([createClinic({ callingAETitles: ['ONLYCART'] }), startPacs()]);
    await Promise.all([usePacs(clinic, pacs.port), pacs.learn(clinic)]);
  });
  after(() => pacs.stop());

  const pathOf = ({ id }: any) => `/api/entity/PatientEntity/${id}/pacsStudies`;
  const search = async (patient: any) => (await clinic.doctor.api.get(pathOf(patient))).data;
  const newPatient = async (fields = {}) => (await clinic.addStudy(fields)).patient;

  async function inPacs(id: string, patient = {}, options: StudyOptions = {}) {
    const sam = { id, name: 'Sample^Sam', birthDate: '19600517', ...patient };
    const study = await makeStudy({ size: 'tiny', protocol: 'brief', patient: sam, ...options });
    await pacs.add(study.files);
    return study;
  }

  /** Its result, or why it failed. */
  async function fetch(patient: any, body: object, { doctor } = clinic) {
    const { body: started } = await doctor.api.send('POST', pathOf(patient), body);
    if (!started.id) return started.message;
    return eventually(async () => {
      const { status, result, problem } = await doctor.api.get(`/api/entity/TaskEntity/${started.id}`);
      expect(status).not.to.equal('RUNNING');
      return result ?? problem;
    });
  }
  const isOwed = async (id: string) => {
    const list = `/api/entity/StudyEntity/study_list?queue=unreported&siteIds=${clinic.site.id}`;
    return (await clinic.doctor.api.get(list)).data.some((study: any) => study.id === id);
  };

  it('are listed newest first, and one fetched for comparison is filed without joining the reporting queue', async () => {
    const patient = await newPatient({ name: 'Zoë Müller', firstName: 'Zoë', lastName: 'Müller' });
    const add = (studyDate: string) => inPacs(patient.patientId, { name: 'Müller^Zoë' }, { studyDate });
    const [old, recent] = [await add('2019-05-06'), await add('2024-01-02')];
    const found = await search(patient);
    expect(found.map(({ day }: any) => day)).to.eql(['2024-01-02', '2019-05-06']);
    expect(found[1]).to.include({
      patientName: 'Zoë Müller',
      conflict: null,
      fileCount: old.files.length,
      studyId: null,
    });

    const { studyId, ...counts } = await fetch(patient, { studyInstanceUid: old.studyInstanceUid });
    expect(counts).to.eql({ filed: old.files.length, held: 0 });
    expect(await clinic.admin.get(`/api/entity/StudyEntity/${studyId}`)).to.include({ patientId: patient.id });
    expect((await search(patient))[1]).to.include({ studyId, filesHere: old.files.length });
    const toReport = await fetch(patient, { studyInstanceUid: recent.studyInstanceUid, comparisonOnly: false });
    expect([await isOwed(studyId), await isOwed(toReport.studyId)]).to.eql([false, true]);
  });

  it('under another birth date are flagged, and wait in reconciliation when fetched', async () => {
    const patient = await newPatient();
    const { studyInstanceUid, files } = await inPacs(patient.patientId, { birthDate: '19710101' });
    expect((await search(patient))[0]).to.include({ conflict: 'BIRTH_DATE_DIFFERS', dob: '1971-01-01' });
    expect(await fetch(patient, { studyInstanceUid })).to.eql({ studyId: null, filed: 0, held: files.length });
  });

  it('never include another patient’s, by a wildcard in the id or by naming its UID', async () => {
    const stem = unique();
    const { studyInstanceUid } = await inPacs(`${stem}-1`);
    const patient = await newPatient({ patientId: `${stem}*` });
    expect(await search(patient)).to.eql([]);
    expect(await fetch(patient, { studyInstanceUid })).to.match(/not found|does not exist/i);
  });

  it('are not fetched where they would be taken for an echo', async () => {
    const patient = await newPatient();
    const { studyInstanceUid } = await inPacs(patient.patientId, {}, { tags: { Modality: 'XA' }, report: false });
    expect(await fetch(patient, { studyInstanceUid })).to.match(/Only ultrasound, CT and ECG/);
  });

  it('do not bring our own signed report back as a cart’s file', async () => {
    const patientId = unique();
    const id = await signStudy(clinic, { patientId });
    await Promise.all(['REPORT', 'MEASUREMENTS'].map((content) => transferBecomes(clinic, id, content, 'DELIVERED')));
    const [{ StudyInstanceUID: studyInstanceUid }] = await pacs.instancesOf(patientId);
    const { files } = await inPacs(patientId, {}, { studyInstanceUid, report: false });
    const [patient] = (await clinic.admin.get(`/api/entity/PatientEntity?patientId=${patientId}`)).data;
    expect((await search(patient))[0]).to.include({ studyId: id, filesHere: 2, fileCount: files.length + 2 });
    expect(await fetch(patient, { studyInstanceUid })).to.include({ filed: files.length, held: 0 });
  });

  it('are called incomplete when the PACS ends the move by saying that some files failed', async () => {
    const other = await createClinic();
    using partial = await answerWith('B000', pacs.port, MOVE_ANSWER);
    await Promise.all([usePacs(other, partial.port), pacs.learn(other)]);
    const { patient } = await other.addStudy();
    const { studyInstanceUid, files } = await inPacs(patient.patientId);
    expect(await fetch(patient, { studyInstanceUid }, other)).to.match(/could not send some of the files.*incomplete/);
    expect((await other.doctor.api.get(pathOf(patient))).data[0].filesHere).to.equal(files.length);
  });

  it('say what to set right at a PACS that does not know the site, or answers no queries', async () => {
    const other = await createClinic();
    await usePacs(other, pacs.port);
    const { patient } = await other.addStudy();
    const { studyInstanceUid } = await inPacs(patient.patientId);
    expect(await fetch(patient, { studyInstanceUid }, other)).to.include(other.site.aETitle);
    const scp = await startStorescp();
    await usePacs(other, scp.port);
    const { body } = await other.doctor.api.send('GET', pathOf(patient)).finally(scp.stop);
    expect(body.message).to.match(/does not offer this service/);
  });
});
