import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { amend, deliveriesOf, deliveryBecomes, signStudy } from '../../../../test/support/deliveries.ts';
import {
  ack,
  sendReportsTo,
  startScriptedReceiver,
  type Received,
} from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { eventually } from '../../../../test/support/eventually.ts';

const STUDIES = '/api/entity/StudyEntity';
const SPECIALIST = { jobTitle: 'Dr', firstName: 'Sam', lastName: 'Specialist', providerId: '012345YX' };

describe('distributing a report', () => {
  let clinic: Clinic;
  let receiver: Awaited<ReturnType<typeof startScriptedReceiver>>;
  let providerId: string;
  let studyId: string;
  let rejects: (message: Received) => boolean;
  beforeEach(async () => {
    clinic = await createClinic();
    rejects = () => false;
    receiver = await startScriptedReceiver((message) =>
      message.socket.write(ack(rejects(message) ? 'AR' : 'AA', message.controlId)),
    );
    providerId = (await sendReportsTo(clinic, receiver.port)).id;
    studyId = await signStudy(clinic);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    receiver.messages.length = 0;
  });
  afterEach(() => receiver.close());

  const distribute = (request: object, { api } = clinic.doctor, path = `hl7message/${providerId}`) =>
    api.send('POST', `${STUDIES}/${path}`, { studyId, to: SPECIALIST, ...request });
  /** Who got which result status since the last call. */
  const arrived = () =>
    receiver.messages.splice(0).map(({ field }) => `${field('PV1', 9).split('^')[1]} ${field('OBR', 25)}`);
  const withdraw = (id: string) =>
    clinic.doctor.api.send('POST', `/api/entity/DeliveryEntity/${id}/withdraw`, { reason: 'Wrong doctor | sorry' });

  it('reaches a further doctor with the chosen details, who then gets each correction', async () => {
    const reportDetails = {
      firstName: 'sam',
      surname: 'Sample',
      dob: '1960-05-17',
      requestDate: '2026-02-20',
      observationDate: '2026-03-02',
    };
    expect(
      (await distribute({ documentTitle: 'Cardiology Report', clinicalArea: 'RAD', reportDetails })).status,
    ).to.equal(200);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    const { field } = receiver.messages[0]!;
    expect([4, 7, 24, 27].map((number) => field('OBR', number))).to.deep.equal([
      'ECHO^Cardiology Report^L',
      '20260302111500+1000',
      'RAD',
      '^^^20260220^^R',
    ]);
    expect(arrived()).to.deep.equal(['Specialist F']);

    await amend(clinic, studyId);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    expect(arrived()).to.have.members(['Referrer C', 'Specialist C']);
  });

  it('takes the correction box from the history, and changes only that message by it', async () => {
    const offered = async () => (await clinic.doctor.api.get(`${STUDIES}/${studyId}/distribution`)).correction;
    await distribute({ correction: true });
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    expect([arrived(), await offered()]).to.deep.equal([['Specialist C'], false]);
    await amend(clinic, studyId);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    expect(await offered()).to.equal(true);
  });

  it('refuses another patient’s details, a mistyped provider number, another provider and a user without messaging', async () => {
    expect((await distribute({ reportDetails: { dob: '1960-05-18' } })).body.errors[0].field).to.equal(
      'reportDetails.dob',
    );
    expect((await distribute({ to: { ...SPECIALIST, providerId: '988939BK' } })).status).to.equal(400);
    const foreign = await sendReportsTo(await createClinic(), receiver.port);
    expect((await distribute({}, clinic.doctor, `hl7message/${foreign.id}`)).status).to.equal(404);
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { hl7MessagingEnabled: false });
    expect((await distribute({})).status).to.equal(403);
    expect(await deliveriesOf(clinic, studyId)).to.have.length(1);
  });

  it('keeps one recipient’s failure in view until that message is resent, readdressed or given up', async () => {
    rejects = ({ field }) => field('PV1', 9).startsWith('012345YX');
    const [first] = (await distribute({})).body.data;
    await deliveryBecomes(clinic, studyId, 'FAILED');
    await distribute({ to: { lastName: 'Another' } });
    const [second] = (await clinic.doctor.api.post(`/api/entity/DeliveryEntity/${first.id}/resend`)).data;
    expect(second.controlId).not.to.equal(first.controlId);
    await deliveryBecomes(clinic, studyId, 'FAILED');
    expect((await withdraw(first.id)).body.code).to.equal('SUPERSEDED');
    await distribute({ to: { ...SPECIALIST, providerId: '2426621B' } });
    await deliveryBecomes(clinic, studyId, 'DELIVERED');

    const [third] = (await distribute({ to: { ...SPECIALIST, lastName: 'Unknown' } })).body.data;
    await deliveryBecomes(clinic, studyId, 'FAILED');
    expect((await withdraw(third.id)).body.data).to.deep.equal([]);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
  });

  it('withdraws it under the same identity, without its content', async () => {
    const [sent] = await deliveriesOf(clinic, studyId);
    const [withdrawal] = (await withdraw(sent.id)).body.data;
    await deliveryBecomes(clinic, studyId, 'WITHDRAWN');
    const { field, text } = receiver.messages[0]!;
    expect([field('OBR', 25), field('OBX', 11), field('OBR', 3).split('^')[0]]).to.deep.equal(['X', 'D', studyId]);
    expect(text)
      .to.contain('Wrong doctor \\F\\ sorry')
      .and.not.to.match(/Base64|EF 60/);
    expect(Date.parse(withdrawal.issuedAt) - Date.parse(sent.issuedAt)).to.be.at.least(1000);
    expect((await clinic.doctor.api.send('POST', `${STUDIES}/SendReport/${studyId}`)).body.code).to.equal('WITHDRAWN');
  });

  it('withdraws what went out under another patient id, before the amended report', async () => {
    const { patient } = await clinic.doctor.api.get(`${STUDIES}/${studyId}`);
    await clinic.admin.put(`/api/entity/PatientEntity/${patient.id}`, { patientId: 'RIGHT-1' });
    await amend(clinic, studyId);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    expect(receiver.messages.map(({ field }) => field('PID', 3).split('^')[0])).to.deep.equal([
      patient.patientId,
      'RIGHT-1',
    ]);
    expect(arrived()).to.deep.equal(['Referrer X', 'Referrer C']);
  });

  async function misfiledWithRejectedWithdrawal() {
    rejects = ({ field }) => field('OBR', 25) === 'X';
    const { patient } = await clinic.doctor.api.get(`${STUDIES}/${studyId}`);
    await clinic.admin.put(`/api/entity/PatientEntity/${patient.id}`, { patientId: 'RIGHT-2' });
    await amend(clinic, studyId);
    await settlesAs('DELIVERED', 'FAILED', 'DELIVERED');
    await deliveryBecomes(clinic, studyId, 'FAILED');
    return patient.patientId;
  }
  const settlesAs = (...statuses: string[]) =>
    eventually(async () => expect((await deliveriesOf(clinic, studyId)).map(({ status }) => status)).to.eql(statuses));

  it('fails while that withdrawal is rejected, and resends it ahead of the right report', async () => {
    const wrongId = await misfiledWithRejectedWithdrawal();
    const mails = await clinic.admin.get(`/api/entity/MailEntity?recipient=${clinic.doctor.email}`);
    expect(mails.data.map(({ subject }: any) => subject)).to.include(
      `A withdrawal from ${clinic.site.siteName} has not been delivered`,
    );
    await clinic.doctor.api.post(`${STUDIES}/SendReport/${studyId}`);
    await settlesAs('DELIVERED', 'FAILED', 'DELIVERED', 'FAILED', 'DELIVERED');

    rejects = () => false;
    receiver.messages.length = 0;
    await clinic.doctor.api.post(`/api/entity/DeliveryEntity/${(await deliveriesOf(clinic, studyId))[3].id}/resend`);
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    const [withdrawal, report] = receiver.messages as [Received, Received];
    expect([withdrawal, report].map(({ field }) => field('PID', 3).split('^')[0])).to.eql([wrongId, 'RIGHT-2']);
    expect(report.field('OBR', 22) > withdrawal.field('OBR', 22)).to.equal(true);
    expect(arrived()).to.deep.equal(['Referrer X', 'Referrer C']);
  });

  it('gives up a rejected withdrawal once the study is marked as sent', async () => {
    await misfiledWithRejectedWithdrawal();
    await clinic.doctor.api.post(`${STUDIES}/MarkDistributed/${studyId}`);
    arrived();
    await amend(clinic, studyId, 'Trivial effusion.');
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    expect(arrived()).to.deep.equal(['Referrer C']);
  });

  it('withdraws by each provider that carried the report, and not by the site’s present one', async () => {
    const second = await sendReportsTo(clinic, receiver.port, { receivingApplication: 'SECOND' });
    const [resent] = (await clinic.doctor.api.post(`${STUDIES}/SendReport/${studyId}`)).data;
    await deliveryBecomes(clinic, studyId, 'DELIVERED');
    await sendReportsTo(clinic, receiver.port, { receivingApplication: 'PRESENT' });
    rejects = ({ field }) => field('MSH', 5) === 'SECOND';
    const withdrawals = (await withdraw(resent.id)).body.data;
    expect(withdrawals.map(({ hL7ProviderId }: any) => hL7ProviderId)).to.eql([providerId, second.id]);
    await settlesAs('DELIVERED', 'DELIVERED', 'WITHDRAWN', 'FAILED');

    rejects = () => false;
    await clinic.doctor.api.post(`/api/entity/DeliveryEntity/${withdrawals[1].id}/resend`);
    await deliveryBecomes(clinic, studyId, 'WITHDRAWN');
    const sent = receiver.messages.map(({ field }) => `${field('OBR', 25)} ${field('MSH', 5)}`);
    expect(sent).to.have.members(['F SECOND', 'X ', 'X SECOND', 'X SECOND']);
  });
});
