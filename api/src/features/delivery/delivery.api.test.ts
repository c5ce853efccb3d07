import { expect } from 'chai';
import { freePort } from '../../../../scripts/installation/ports.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import {
  ack,
  sendReportsTo,
  startIndependentReceiver,
  startScriptedReceiver,
  type Received,
} from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { amend, deliveriesOf, deliveryBecomes, signStudy as signed } from '../../../../test/support/deliveries.ts';
import { CONFIRM, postReport, reportPath } from '../../../../test/support/reports.ts';

describe('delivering a signed report', () => {
  let clinic: Clinic;
  let receiver: { close: () => unknown } | undefined;
  beforeEach(
    async () =>
      void (clinic = await createClinic({ timeZone: 'Australia/Sydney', moSiteHD: 'Heart & Co^1.2.36.1^ISO' })),
  );
  afterEach(() => receiver?.close());

  const accept = ({ socket, controlId }: Received) => socket.write(ack('AA', controlId));
  const sendAgain = (studyId: string, { api } = clinic.doctor) =>
    api.send('POST', `/api/entity/StudyEntity/SendReport/${studyId}/Default`);

  async function listen(answer?: (message: Received) => unknown, port?: number) {
    const started = await startScriptedReceiver(answer, port);
    receiver = started;
    await sendReportsTo(clinic, started.port);
    return started.messages;
  }

  const signStudy = (patient = {}, content = {}) => signed(clinic, patient, content);
  const becomes = (studyId: string, status: string | null) => deliveryBecomes(clinic, studyId, status);

  it('gives an independent receiver the patient, the doctors, the text and the signed PDF', async () => {
    const independent = await startIndependentReceiver();
    receiver = independent;
    await sendReportsTo(clinic, independent.port);
    const id = await signStudy({ patientId: 'A|1', lastName: "O'Müller^&~\\", firstName: 'Zoë', gender: 'FEMALE' });
    await becomes(id, 'DELIVERED');

    const [message] = independent.messages;
    const expected = {
      'MSH.4.1': 'Heart & Co',
      'MSH.4.2': '1.2.36.1',
      'MSH.9.3': 'ORU_R01',
      'MSH.12.1': '2.4',
      'PID.3.1': 'A|1',
      'PID.5.1': "O'Muller^&~\\",
      'PID.5.2': 'Zoe',
      'PID.7': '19600517',
      'PID.8': 'F',
      'PV1.9.1': '4024742F',
      'PV1.9.2': 'Referrer',
      'OBR.3.1': id,
      // 01:15 UTC in Sydney's summer.
      'OBR.7': '20260302121500+1100',
      'OBR.24': 'CUS',
      'OBR.25': 'F',
      'OBR.32.1.1': '2426621B',
    };
    expect(
      Object.fromEntries(Object.keys(expected).map((path) => [path, message?.get(path).toString()])),
    ).to.deep.equal(expected);
    const [text, pdf] =
      message
        ?.toString()
        .split('\r')
        .filter((line) => line.startsWith('OBX')) ?? [];
    expect(text).to.include('EF 60%');
    const signedPdf = await clinic.doctor.api.get(`${reportPath(id)}.pdf`);
    expect(pdf?.split('|')[5]).to.equal(`^application^pdf^Base64^${signedPdf.toString('base64')}`);
    expect((await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}`)).messageCount).to.equal(1);
    expect((await clinic.admin.get(`/api/entity/AuditEntity?studyId=${id}&eventType=DELIVER`)).totalCount).to.equal(1);
  });

  it('is queued with the signature, or else the report is not signed', async () => {
    await listen(accept);
    const { installation, doctor } = clinic;
    const { id } = await clinic.addStudy();
    const trigger = `refuse_${id.replaceAll('-', '')}`;
    await sql(
      installation,
      `CREATE TRIGGER ${trigger} BEFORE INSERT ON deliveries FOR EACH ROW
       IF NEW.studyId = ? THEN SIGNAL SQLSTATE '45000'; END IF`,
      [id],
    );
    const refused = await postReport(doctor.api, id, CONFIRM, 'Normal study.').finally(() =>
      sql(installation, `DROP TRIGGER ${trigger}`),
    );
    expect(refused.status).to.equal(500);
    expect(await doctor.api.get(reportPath(id))).to.include({ version: 0, signed: null });
    expect(await doctor.api.get(`/api/entity/StudyEntity/${id}`)).to.include({ reportStatus: 'NOT_REPORTED' });

    await postReport(doctor.api, id, CONFIRM, 'Normal study.');
    expect((await doctor.api.get(`/api/entity/DeliveryEntity?studyId=${id}`)).totalCount).to.equal(1);
    await becomes(id, 'DELIVERED');
  });

  it('is Sent only once every recipient has accepted their own message', async () => {
    const messages = await listen();
    const id = await signStudy({}, { ccRecipients: [{ firstName: 'Casey', lastName: 'Copy' }] });
    await eventually(() =>
      expect(messages.map(({ field }) => field('PV1', 9).split('^')[1])).to.have.members(['Referrer', 'Copy']),
    );
    accept(messages[0]!);
    await eventually(async () =>
      expect((await clinic.admin.get(`/api/entity/DeliveryEntity?studyId=${id}&status=DELIVERED`)).totalCount).to.equal(
        1,
      ),
    );
    await becomes(id, 'QUEUED');
    accept(messages[1]!);
    await becomes(id, 'DELIVERED');
  });

  it("retries the same message after another message's acknowledgement", async () => {
    const messages = await listen((message) =>
      messages.length === 1 ? message.socket.end(ack('AA', 'ANOTHER')) : undefined,
    );
    const id = await signStudy();
    await eventually(() => expect(messages).to.have.length(2));
    await becomes(id, 'RETRYING');
    expect(messages[1]?.text).to.equal(messages[0]?.text);
    accept(messages[1]!);
    await becomes(id, 'DELIVERED');
  });

  it('shows a commit acknowledgement as received, and hears the later answer on the same connection', async () => {
    const messages = await listen(({ socket, controlId }) => socket.write(ack('CA', controlId)));
    const first = await signStudy();
    await becomes(first, 'RECEIVED');
    const second = await signStudy();
    await becomes(second, 'RECEIVED');
    expect(messages[1]?.socket).to.equal(messages[0]?.socket);
    messages[0]!.socket.write(ack('AA', messages[0]!.controlId) + ack('AR', messages[1]!.controlId));
    await becomes(first, 'DELIVERED');
    await becomes(second, 'FAILED');
  });

  it('fails and is mailed when only a commit acknowledgement comes in time, and still takes a late answer', async () => {
    const started = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('CA', controlId)));
    receiver = started;
    await sendReportsTo(clinic, started.port, { ackWithinHours: 0 });
    const id = await signStudy();
    await becomes(id, 'FAILED');
    expect((await deliveriesOf(clinic, id))[0].problem).to.equal('It was received, but not accepted within 0 h.');
    const mails = await clinic.admin.get(`/api/entity/MailEntity?recipient=${clinic.doctor.email}`);
    expect(mails.data[0].subject).to.equal(`A report from ${clinic.site.siteName} has not been delivered`);
    accept(started.messages[0]!);
    await becomes(id, 'DELIVERED');
  });

  it('is not held up by a receiver that takes its messages and never answers', async () => {
    const stuck = await listen();
    const ccRecipients = Array.from({ length: 20 }, (_, index) => ({ firstName: 'Casey', lastName: `Copy${index}` }));
    const waiting = await signStudy({}, { ccRecipients });
    await eventually(() => expect(stuck).to.have.length(4));
    const other = await createClinic();
    const live = await startScriptedReceiver(accept);
    await sendReportsTo(other, live.port);
    await deliveryBecomes(other, await signed(other), 'DELIVERED');
    expect(stuck).to.have.length(4);
    await becomes(waiting, 'QUEUED');
    await sendReportsTo(clinic, live.port);
    await sendAgain(waiting);
    await becomes(waiting, 'DELIVERED').finally(live.close);
    const stopped = (await deliveriesOf(clinic, waiting)).filter(({ problem }) =>
      problem?.includes('another provider'),
    );
    expect(stopped).to.have.length(21);
  });

  it('adds each measurement as a number where the provider asks for them', async () => {
    const independent = await startIndependentReceiver();
    receiver = independent;
    await sendReportsTo(clinic, independent.port, { atomicMeasurements: true, receivingFacility: 'Clinic^1.2.36^ISO' });
    await becomes(await signStudy(), 'DELIVERED');
    const [message] = independent.messages;
    expect(message?.get('MSH.6.2').toString()).to.equal('1.2.36');
    const lines = message!
      .toString()
      .split('\r')
      .filter((line) => line.startsWith('OBX'))
      .map((line) => line.split('|'));
    expect(lines.map((fields) => fields[2]).join(' ')).to.match(/^(NM )+FT ED$/);
    expect(lines.find((fields) => fields[3]?.startsWith('efBiplane^'))?.slice(5, 9)).to.deep.equal([
      '60',
      '%^%^UCUM',
      '52-72',
      '',
    ]);
    expect(lines.find((fields) => fields[3]?.startsWith('bsa^'))?.slice(5, 7)).to.deep.equal(['1.81', 'm2^m2^UCUM']);
    for (const fields of lines.slice(0, -2)) expect(fields[6], fields[3]).not.to.match(/^\^/);
  });

  it("shows a rejection with the receiver's reason, and sends again under a new control id", async () => {
    const messages = await listen((message) =>
      messages.length === 1 ? message.socket.write(ack('AE', message.controlId, 'Unknown provider')) : accept(message),
    );
    const id = await signStudy();
    await becomes(id, 'FAILED');
    const [failed] = (await clinic.doctor.api.get(`/api/entity/DeliveryEntity?studyId=${id}`)).data;
    expect(failed.problem).to.equal('The receiver answered AE: Unknown provider');

    const mails = await clinic.admin.get(`/api/entity/MailEntity?recipient=${clinic.doctor.email}`);
    expect(mails.data.map(({ subject }: any) => subject)).to.include(
      `A report from ${clinic.site.siteName} has not been delivered`,
    );

    expect((await sendAgain(id, await clinic.addUser('SITE_USER', 'VIEW_ONLY'))).status).to.equal(403);
    expect((await sendAgain(id)).status).to.equal(200);
    await becomes(id, 'DELIVERED');
    expect(messages[1]?.controlId).not.to.equal(messages[0]?.controlId);
  });

  it('after an outage delivers the original, then its correction under the same identity', async () => {
    const port = await freePort();
    await sendReportsTo(clinic, port);
    const id = await signStudy();
    await becomes(id, 'RETRYING');
    await amend(clinic, id);
    const restarted = await startScriptedReceiver(accept, port);
    receiver = restarted;
    const { messages } = restarted;
    await becomes(id, 'DELIVERED');
    expect(messages.map(({ field }) => field('OBR', 25))).to.deep.equal(['F', 'C']);
    expect(messages[1]?.field('OBR', 3)).to.equal(messages[0]?.field('OBR', 3));
    expect(messages[1]?.field('OBX', 5)).to.include('Small effusion.');
    expect(messages[1]!.field('OBR', 22) > messages[0]!.field('OBR', 22)).to.equal(true);
    const [original] = await deliveriesOf(clinic, id);
    expect(original.history.map(({ status, detail }: any) => [status, detail])).to.deep.equal([
      ['RETRYING', 'The receiver refused the connection.'],
      ['DELIVERED', null],
    ]);
  });

  it('keeps a message behind an unanswered one to the same provider number under another spelling', async () => {
    const messages = await listen();
    const id = await signStudy();
    await eventually(() => expect(messages).to.have.length(1));
    const to = { firstName: 'Robyn', lastName: 'Respelt', providerId: '4024742F' };
    await clinic.admin.post('/api/entity/StudyEntity/hl7message', { studyId: id, to });
    const later = await signStudy();
    await eventually(() => expect(messages.map(({ field }) => field('OBR', 3).split('^')[0])).to.eql([id, later]));
    accept(messages[0]!);
    await eventually(() => expect(messages[2]?.field('PV1', 9)).to.include('Respelt'));
  });

  it('stops a waiting message when its study is moved or deleted', async () => {
    const { api } = clinic.doctor;
    const port = await freePort();
    await sendReportsTo(clinic, port);
    const [moved, deleted] = [await signStudy(), await signStudy()];
    for (const id of [moved, deleted]) await becomes(id, 'RETRYING');
    const { patient } = await clinic.addStudy();
    await api.post('/api/entity/StudyEntity/MoveStudy', { studyId: moved, patientId: patient.id });
    await becomes(moved, 'FAILED');
    expect((await deliveriesOf(clinic, moved))[0].problem).to.contain('Stopped until the report is amended.');
    await api.send('DELETE', `/api/entity/StudyEntity/${deleted}`);
    await clinic.admin.post(`/api/entity/StudyEntity/Restore/${deleted}`);
    await becomes(deleted, 'FAILED');

    const restarted = await startScriptedReceiver(accept, port);
    receiver = restarted;
    await amend(clinic, moved);
    await becomes(moved, 'DELIVERED');
    const reports = restarted.messages.filter(({ field }) => field('OBR', 25) !== 'X');
    expect(reports.map(({ field }) => field('PID', 3).split('^')[0])).to.deep.equal([patient.patientId]);
  });

  it('holds an addendum to a report that needs an amendment', async () => {
    const messages = await listen(accept);
    const id = await signStudy();
    await becomes(id, 'DELIVERED');
    await clinic.doctor.api.put(`/api/entity/StudyEntity/${id}`, { studyDate: '2026-03-03T00:00:00Z' });
    const colleague = await clinic.addUser('REPORTING_DOCTOR');
    await colleague.api.post(`${reportPath(id)}/addendum`, { text: 'Discussed.' });
    await becomes(id, 'FAILED');
    expect(messages).to.have.length(1);
  });

  it('sends nothing without a provider or a signature, and says which is missing', async () => {
    const id = await signStudy();
    await becomes(id, null);
    expect((await sendAgain(id)).body.code).to.equal('NO_PROVIDER');
    expect((await sendAgain((await clinic.addStudy()).id)).body.code).to.equal('NOT_CONFIRMED');
  });
});
