import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { freePort } from '../../../../scripts/installation/ports.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { amend, signStudy } from '../../../../test/support/deliveries.ts';
import {
  answerWith,
  startPacs,
  startStorescp,
  transferBecomes,
  usePacs,
  type Pacs,
} from '../../../../test/support/stand-ins/pacs.ts';
import { stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';

const STUDY = '/api/entity/StudyEntity';
const valueIn = (path: string, keyword: string) =>
  /\[(.*)\]|=(\w+)/
    .exec(execFileSync('dcmdump', ['+L', '+P', keyword, path], { encoding: 'utf8' }))
    ?.slice(1)
    .join('');

describe('sending to a PACS', () => {
  let clinic: Clinic;
  let pacs: Pacs;
  before(async () => void ([clinic, pacs] = await Promise.all([createClinic(), startPacs()])));
  after(() => pacs.stop());

  const test = async () => (await clinic.admin.post(`/api/entity/SiteEntity/${clinic.site.id}/testPacs`)).problem;
  const send = (id: string, ...contents: string[]) =>
    clinic.doctor.api.send('POST', `${STUDY}/${id}/sendToPacs`, { contents });
  async function addImages(patientId: string) {
    const { files, studyInstanceUid } = await makeStudy({
      size: 'tiny',
      protocol: 'brief',
      patient: { id: patientId },
    });
    await stow(clinic.admin, clinic.site.id, files);
    return { files, study: await studyWithFiles(clinic.admin, studyInstanceUid, files.length) };
  }

  it('needs a whole setting from a super admin, and its test names what is wrong', async () => {
    const path = `/api/entity/SiteEntity/${clinic.site.id}`;
    expect((await clinic.admin.send('POST', `${path}/testPacs`, {})).body.code).to.equal('NO_PACS');
    const partial = await clinic.admin.send('PUT', path, { scpIpAddress: '127.0.0.1' });
    expect(partial.body.errors.map(({ field }: any) => field)).to.eql(['scpIpPort', 'scpAETitle']);
    const whole = { scpIpAddress: '127.0.0.1', scpIpPort: pacs.port, scpAETitle: 'PACS' };
    expect((await (await clinic.addUser('SITE_ADMIN')).api.send('PUT', path, whole)).status).to.equal(403);
    const ourselves = await clinic.admin.send('PUT', path, { ...whole, scpIpPort: clinic.installation.dicomPort });
    expect(ourselves.body.errors[0].field).to.equal('scpIpAddress');

    await usePacs(clinic, pacs.port, { tickerAETitle: '@ODD' });
    expect(await test()).to.equal(null);
    await usePacs(clinic, pacs.port, { scpAETitle: '-OTHER', tickerAETitle: null });
    expect(await test()).to.equal(`-OTHER at 127.0.0.1:${pacs.port} does not answer to the AE title -OTHER.`);
    await usePacs(clinic, await freePort());
    expect(await test()).to.match(/refused the connection/);
  });

  it('on confirming waits out an outage, then stores the PDF as signed and a verified SR, but no outdated version', async () => {
    const port = await freePort();
    await usePacs(clinic, port);
    const id = await signStudy(clinic, { name: 'Zoë Müller', firstName: 'Zoë', lastName: 'Müller' });
    expect((await transferBecomes(clinic, id, 'REPORT', 'RETRYING')).detail).to.match(/refused the connection/);
    await amend(clinic, id);
    const scp = await startStorescp(port);
    try {
      await test();
      await Promise.all(['REPORT', 'MEASUREMENTS'].map((content) => transferBecomes(clinic, id, content, 'DELIVERED')));
      const [pdf = '', sr = '', ...others] = scp.paths().toSorted();
      expect(others).to.eql([]);
      const shown = [
        'PatientName',
        'PatientBirthDate',
        'StudyDate',
        'StudyTime',
        'ReferringPhysicianName',
        'SeriesDescription',
      ];
      // 01:15 UTC is 11:15 in Brisbane.
      const expected = [
        'Müller^Zoë',
        '19600517',
        '20260302',
        '111500',
        'Referrer^Robin^^Dr',
        'Signed report (amended)',
      ];
      expect(shown.map((keyword) => valueIn(pdf, keyword))).to.eql(expected);
      expect(valueIn(pdf, 'StudyInstanceUID')).to.equal(valueIn(sr, 'StudyInstanceUID'));
      execFileSync('dcm2pdf', [pdf, `${pdf}.pdf`]);
      const signed: Buffer = await clinic.doctor.api.get(`${STUDY}/${id}/report.pdf`);
      expect(readFileSync(`${pdf}.pdf`).subarray(0, signed.length).equals(signed)).to.equal(true);

      const { stdout, stderr } = spawnSync('dsrdump', ['+Pc', sr], { encoding: 'utf8' });
      expect(stderr).not.to.match(/^E:|absent|empty/m);
      expect(stdout).to.match(/Verification Flag +: VERIFIED/);
      // (100 - 40) / 100, under LOINC's code for the ejection fraction.
      expect(stdout).to.match(/\(18043-0,LN,.*\)="60" \(%,UCUM/);
    } finally {
      await scp.stop();
    }
  });

  it('calls as the ticker AE title, keeps a UID when it resends, and gives an amendment a new one', async () => {
    await usePacs(clinic, pacs.port, { tickerAETitle: 'TICKER', scpTakesMeasurements: false });
    const patientId = unique();
    const id = await signStudy(clinic, { patientId });
    const first = await transferBecomes(clinic, id, 'REPORT', 'DELIVERED');
    await clinic.doctor.api.post(`/api/entity/PacsTransferEntity/${first.id}/resend`);
    expect((await transferBecomes(clinic, id, 'REPORT', 'DELIVERED')).requestedBy).to.equal(clinic.doctor.name);
    await amend(clinic, id);
    await transferBecomes(clinic, id, 'REPORT', 'DELIVERED');
    const held = (await pacs.instancesOf(patientId)).map((tags) => `${tags.RemoteAET} ${tags.SeriesDescription}`);
    expect(held).to.have.members(['TICKER Signed report', 'TICKER Signed report (amended)']);
    const audited = await clinic.admin.get(`/api/entity/AuditEntity?studyId=${id}&eventType=DELIVER`);
    expect(audited.totalCount).to.equal(3);
  });

  it('takes a warning as stored, a full PACS as worth retrying, and any other status as a failure to mail', async () => {
    const primaryContactEmail = `${unique()}@clinic.example`.toLowerCase();
    const answered = async (status: string, becomes: string) => {
      using odd = await answerWith(status, pacs.port);
      await usePacs(clinic, odd.port, { primaryContactEmail, scpTakesMeasurements: false });
      const id = await signStudy(clinic);
      const { detail } = await transferBecomes(clinic, id, 'REPORT', becomes);
      await clinic.admin.delete(`${STUDY}/${id}`);
      return detail;
    };
    expect(await answered('B000', 'DELIVERED')).to.match(/stored it. It warned: status B000, it changed some/);
    expect(await answered('A700', 'RETRYING')).to.match(/status A700, out of resources/);
    expect(await answered('C000', 'FAILED')).to.match(/refused: status C000, unable to process/);
    const { data } = await clinic.admin.get(`/api/entity/MailEntity?recipient=${primaryContactEmail}`);
    expect(data.map(({ subject }: any) => subject)).to.eql([
      `A study from ${clinic.site.siteName} has not reached the PACS`,
    ]);
  });

  it('keeps a refused report under Failed Deliveries until it is sent again', async () => {
    const failed = async () =>
      (await clinic.doctor.api.get(`${STUDY}/study_list?queue=failed`)).data.map((each: any) => [
        each.id,
        each.failedInPacs,
      ]);
    using refusing = await answerWith('C000', pacs.port);
    await usePacs(clinic, refusing.port, { scpTakesMeasurements: false });
    const id = await signStudy(clinic);
    await transferBecomes(clinic, id, 'REPORT', 'FAILED');
    expect(await failed()).to.deep.include([id, true]);
    expect((await (await createClinic()).doctor.api.get(`${STUDY}/study_queues`)).failed).to.equal(0);
    await usePacs(clinic, pacs.port);
    await send(id, 'REPORT');
    await transferBecomes(clinic, id, 'REPORT', 'DELIVERED');
    expect((await failed()).flat()).not.to.include(id);
  });

  it('holds back a report whose patient was corrected, and says what the PACS still has under the old id', async () => {
    await usePacs(clinic, pacs.port, { scpTakesMeasurements: false });
    const wrong = unique();
    const id = await signStudy(clinic, { patientId: wrong });
    await transferBecomes(clinic, id, 'REPORT', 'DELIVERED');
    const { patientId } = await clinic.admin.get(`${STUDY}/${id}`);
    await clinic.admin.put(`/api/entity/PatientEntity/${patientId}`, { patientId: unique() });
    expect((await send(id, 'REPORT')).body.code).to.equal('AMENDMENT_NEEDED');
    await amend(clinic, id);
    expect((await transferBecomes(clinic, id, 'REPORT', 'DELIVERED')).history[0].detail).to.include(wrong);
  });

  it('sends the images on request, compressed as they came and with the corrected identity', async () => {
    await usePacs(clinic, pacs.port);
    const { files, study } = await addImages(unique());
    const patientId = unique();
    await clinic.admin.put(`/api/entity/PatientEntity/${study.patientId}`, { patientId });
    expect((await send(study.id, 'IMAGES', 'REPORT')).body.code).to.equal('NOT_CONFIRMED');
    await send(study.id, 'IMAGES');
    expect(await transferBecomes(clinic, study.id, 'IMAGES', 'DELIVERED')).to.include({ done: files.length });
    const held = await pacs.instancesOf(patientId);
    expect(held.map((tags) => tags.SOPInstanceUID)).to.have.members(files.map((file) => file.sopInstanceUid));
    expect(held.map((tags) => tags.TransferSyntax)).to.include('1.2.840.10008.1.2.4.50');
  });

  it('decompresses the images for a PACS that takes nothing else, and marks them lossy', async () => {
    const scp = await startStorescp();
    try {
      await usePacs(clinic, scp.port);
      const { files, study } = await addImages(unique());
      await send(study.id, 'IMAGES');
      await transferBecomes(clinic, study.id, 'IMAGES', 'DELIVERED');
      expect(scp.paths()).to.have.length(files.length);
      const loop = scp.paths().find((path) => path.endsWith(files[0]!.sopInstanceUid))!;
      expect([valueIn(loop, 'TransferSyntaxUID'), valueIn(loop, 'LossyImageCompression')]).to.eql([
        'LittleEndianExplicit',
        '01',
      ]);
    } finally {
      await scp.stop();
    }
  });
});
