import { defaultExpiry } from '@chordae/domain/shares.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { hash } from 'node:crypto';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { amend, signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { CONFIRM, postReport, reportPath } from '../../../../test/support/reports.ts';
import { clipsOf, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { openShare, SHARES } from '../../../../test/support/shares.ts';
import { textOfPages } from '../documents/uploads/poppler.ts';

describe('a share link', () => {
  let clinic: Clinic;
  let studyId: string;
  let frame: string;
  before(async () => {
    clinic = await createClinic();
    const made = await makeStudy({ size: 'tiny', report: false, protocol: ['plax'], patient: { id: unique() } });
    await stow(clinic.doctor.api, clinic.site.id, made.files);
    studyId = (await studyWithFiles(clinic.doctor.api, made.studyInstanceUid, made.files.length)).id;
    frame = `/api/files/${(await clipsOf(clinic.doctor.api, studyId))[0]!.studyFileId}?frame=1`;
  });
  const statusOf = async (api: ApiClient, path: string) => (await api.send('GET', path)).status;

  it('has a long random key, kept only as its hash, and lasts three months', async () => {
    const { link } = await openShare(clinic.doctor.api, studyId);
    expect(Buffer.from(link.shareKey, 'base64url').length).to.be.at.least(16);
    const [row] = await sql(clinic.installation, 'select * from share_links where id = ?', [link.id]);
    expect(row.keyHash).to.equal(hash('sha256', link.shareKey));
    expect(JSON.stringify([row, await clinic.admin.get(`/api/entity/AuditEntity?recordId=${link.id}`)])).not.to.contain(
      link.shareKey,
    );
    expect((Date.parse(link.expiryDate) - Date.now()) / 86_400_000).to.be.within(88, 94);
    expect(await clinic.admin.get(`${SHARES}/${link.id}`))
      .to.include({ countVisited: 1 })
      .and.not.to.have.any.keys('shareKey', 'keyHash');
  });

  it('is not made if the sharer declines the agreement', async () => {
    const emailAddress = 'unagreed@practice.example';
    const { body } = await clinic.doctor.api.send('POST', SHARES, { studyId, emailAddress, agreementAccepted: false });
    expect(body.errors).to.eql([{ field: 'agreementAccepted', message: 'Confidentiality agreement is required' }]);
    expect((await clinic.admin.get(`${SHARES}?emailAddress=${emailAddress}`)).totalCount).to.equal(0);
  });

  it('opens nothing until its terms are accepted, nor for another study', async () => {
    const { shareKey, expiryDate } = await clinic.doctor.api.post(SHARES, {
      studyId,
      emailAddress: 'gp@practice.example',
    });
    const visitor = new ApiClient(clinic.installation.url);
    expect(await visitor.get(`${SHARES}/${shareKey}`)).to.deep.equal({
      studyId,
      expiryDate,
      revoked: false,
      hasPasscode: false,
    });
    const open = (body: object) => visitor.send('POST', `${SHARES}/OpenShareLink`, { studyId, shareKey, ...body });
    expect((await open({})).body.message).to.equal('You must accept the terms and conditions to continue.');
    expect((await open({ acceptTerms: true, studyId: (await clinic.addStudy()).id })).status).to.equal(404);
    visitor.cookies.set(`chordae-${new URL(visitor.url).port}-share`, shareKey);
    expect(await statusOf(visitor, frame)).to.equal(401);
    await open({ acceptTerms: true });
    expect(await statusOf(visitor, frame)).to.equal(200);
  });

  it('stops at the next image once it is revoked or has expired', async () => {
    const [revoked, expired] = [
      await openShare(clinic.doctor.api, studyId),
      await openShare(clinic.doctor.api, studyId),
    ];
    for (const { api } of [revoked, expired]) expect(await statusOf(api, frame)).to.equal(200);
    await clinic.doctor.api.post(`${SHARES}/RevokeShareLink/${revoked.link.id}`);
    await sql(clinic.installation, 'update share_links set expiryDate = utc_timestamp() where id = ?', [
      expired.link.id,
    ]);
    for (const { api, link } of [revoked, expired]) {
      expect([await statusOf(api, frame), await statusOf(api, `${SHARES}/${link.shareKey}`)]).to.deep.equal([401, 404]);
    }
    const change = async (body: object) =>
      (await clinic.admin.send('PUT', `${SHARES}/${revoked.link.id}`, body)).body.message;
    expect(await change({ revoked: false })).to.equal('A revoked link stays revoked');
    expect(await change({ expiryDate: '2020-01-01T00:00:00Z' })).to.equal('Expiry must be a future date');
  });

  it('shows the signed report, never a draft or an open amendment, and is audited by name', async () => {
    const { api } = await openShare(clinic.doctor.api, studyId);
    const path = `/api/entity/StudyEntity/${studyId}/signed-report.pdf`;
    await clinic.doctor.api.post('/api/entity/DoctorEntity', {
      studyId,
      doctorType: 'REFERRING',
      firstName: 'Robin',
      lastName: 'Referrer',
    });
    const { patientId } = await clinic.admin.get(`/api/entity/StudyEntity/${studyId}`);
    await clinic.admin.put(`/api/entity/PatientEntity/${patientId}`, { dob: '1960-05-17' });
    await postReport(clinic.doctor.api, studyId, {}, 'A draft.');
    expect(await statusOf(api, path)).to.equal(404);
    expect((await postReport(clinic.doctor.api, studyId, CONFIRM, 'Normal study.')).body).to.include({
      reportStatus: 'CONFIRMED',
    });
    const signed = await clinic.doctor.api.get(`/api/entity/StudyEntity/${studyId}/report.pdf`);
    expect(
      (await postReport(clinic.doctor.api, studyId, { reportStatus: 'PROVISIONAL' }, 'Second thoughts.')).status,
    ).to.equal(200);
    expect(signed.equals(await api.get(path))).to.equal(true);
    expect(await statusOf(api, reportPath(studyId))).to.equal(401);

    const { data } = await clinic.admin.get(`/api/entity/AuditEntity/viewers/${patientId}`);
    expect(data.find(({ name }: any) => name === 'Share link for gp@practice.example').events).to.include.keys('VIEW');
    expect(data.find(({ userId }: any) => userId === clinic.doctor.id).events).to.include.keys('VIEW', 'SHARE', 'SIGN');
  });

  it('withholds a report that was signed for another patient, until it is amended', async () => {
    const moved = await signStudy(clinic);
    const { patient } = await clinic.addStudy();
    await clinic.doctor.api.post('/api/entity/StudyEntity/MoveStudy', { studyId: moved, patientId: patient.id });
    const { api } = await openShare(clinic.doctor.api, moved);
    const path = `/api/entity/StudyEntity/${moved}`;
    const seen = async () => [
      (await api.get(`${path}/shared`)).report,
      await statusOf(api, `${path}/signed-report.txt`),
    ];
    expect(await seen()).to.deep.equal(['WITHHELD', 409]);
    await amend(clinic, moved);
    expect(await seen()).to.deep.equal(['SIGNED', 200]);
  });

  it('ends three months on, also from the end of a long month', () => {
    expect(defaultExpiry('2027-01-04T05:00:00.000Z')).to.equal('2027-04-04T05:00:00.000Z');
    expect(defaultExpiry('2026-11-30T05:00:00.000Z')).to.equal('2027-02-28T05:00:00.000Z');
  });

  it('with a passcode needs more than its key, and takes five wrong guesses', async () => {
    const given = { studyId, emailAddress: 'gp@practice.example' };
    expect((await clinic.doctor.api.send('POST', SHARES, { ...given, passcode: '1234' })).status).to.equal(400);
    const { id, shareKey, ...link } = await clinic.doctor.api.post(SHARES, { ...given, passcode: 'blue heron' });
    expect(link).to.include({ hasPasscode: true }).and.not.to.have.any.keys('passcode', 'keyHash');
    const [visitor, stranger] = [new ApiClient(clinic.installation.url), new ApiClient(clinic.installation.url)];
    const open = async (api: ApiClient, passcode?: string) =>
      (await api.send('POST', `${SHARES}/OpenShareLink`, { studyId, shareKey, acceptTerms: true, passcode })).status;
    expect([await open(visitor), await open(visitor, 'blue heron '), await statusOf(visitor, frame)]).to.deep.equal([
      400, 200, 200,
    ]);

    stranger.cookies.set(`chordae-${new URL(stranger.url).port}-share`, shareKey);
    expect(await statusOf(stranger, frame)).to.equal(401);
    const guesses = await Promise.all(Array.from({ length: 6 }, () => open(stranger, 'grey heron')));
    expect(guesses).to.have.members([400, 400, 400, 400, 400, 429]);
    expect(await clinic.doctor.api.put(`${SHARES}/${id}`, { passcode: 'red kite' })).to.include({ countVisited: 1 });
    expect(await statusOf(visitor, frame)).to.equal(401);
  });

  it('is mailed without the patient, and its expiry is noticed once for each date', async () => {
    const emailAddress = `${unique()}@practice.example`.toLowerCase();
    const study = await clinic.addStudy();
    const link = await clinic.doctor.api.post(SHARES, { studyId: study.id, emailAddress });
    const mails = async () => (await clinic.admin.get(`/api/entity/MailEntity?recipient=${emailAddress}`)).data;
    const { text } = await clinic.admin.get(`/api/entity/MailEntity/${(await mails())[0].id}/text`);
    expect(text).to.contain(`/studypage/${study.id}/${link.shareKey}\n`).and.contain(clinic.doctor.name);
    expect(text).not.to.contain('Sample');

    async function passTimeUntil(daysLeft: number) {
      await sql(
        clinic.installation,
        'update share_links set expiryDate = utc_timestamp() + interval ? day where id = ?',
        [daysLeft, link.id],
      );
      const ours = `kind = 'noticeShareExpiry' and payload like '%${study.id}%'`;
      await sql(clinic.installation, `update jobs set runAt = created where ${ours}`);
      await eventually(async () =>
        expect(await sql(clinic.installation, `select id from jobs where ${ours}`)).to.have.length(0),
      );
    }
    const extend = (year: number) =>
      clinic.doctor.api.put(`${SHARES}/${link.id}`, { expiryDate: `${year}-01-01T00:00:00Z` });
    await extend(2098);
    await passTimeUntil(6);
    expect((await mails()).map(({ subject }: any) => subject.endsWith('expires soon'))).to.have.members([false, true]);
    expect(await extend(2099)).to.include({ expirynotificationsent: false });
    await passTimeUntil(8);
    expect(await mails()).to.have.length(2);
  });

  it('ends with its study', async () => {
    const { id } = await clinic.addStudy();
    const { api, link } = await openShare(clinic.doctor.api, id);
    await clinic.doctor.api.delete(`/api/entity/StudyEntity/${id}`);
    expect(await statusOf(api, `${SHARES}/${link.shareKey}`)).to.equal(404);
  });

  it('opens its one study to a user of another site, whose own work goes on', async () => {
    const elsewhere = await createClinic();
    const { api } = elsewhere.doctor;
    const { link } = await openShare(clinic.doctor.api, studyId);
    expect(await statusOf(api, frame)).to.equal(404);
    await api.post(`${SHARES}/OpenShareLink`, { studyId, shareKey: link.shareKey, acceptTerms: true });
    const heading = (id: string) => `/api/entity/StudyEntity/${id}/shared`;
    const paths = [
      frame,
      heading(studyId),
      heading((await elsewhere.addStudy()).id),
      reportPath(studyId),
      heading((await clinic.addStudy()).id),
    ];
    expect(await Promise.all(paths.map((path) => statusOf(api, path)))).to.deep.equal([200, 200, 200, 404, 404]);
  });

  it('has an agreement that anyone can read', async () => {
    const [page] = await textOfPages(await new ApiClient(clinic.installation.url).get('/ConfidentialityAgreement.pdf'));
    expect(page).to.contain('Confidentiality Agreement').and.contain('audit trail');
  });
});
