import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { amend, deliveriesOf, deliveryBecomes, signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { addSender, exchange, framed, order, PID } from '../../../../test/support/stand-ins/hl7-sender.ts';
import { CONFIRM, postReport } from '../../../../test/support/reports.ts';
import { storescu, studyWithFiles } from '../../../../test/support/send-dicom.ts';

const STEP = 'ScheduledProcedureStepSequence[0].';
const ASKED = [
  'PatientName',
  'PatientID',
  'PatientBirthDate',
  'AccessionNumber',
  'StudyInstanceUID',
  'ReferencedStudySequence',
  `${STEP}ScheduledProcedureStepStartTime`,
  `${STEP}ScheduledStationAETitle=CART`,
];
const ZOE = { id: 'P100', name: 'Müller^Zoë', birthDate: '1970-05-17', sex: 'F' };

describe('orders and patient updates by HL7', () => {
  let clinic: Clinic;
  let sender: Awaited<ReturnType<typeof addSender>>;
  beforeEach(async () => {
    clinic = await createClinic();
    sender = await addSender(clinic);
  });

  const all = async (entity: string) => (await clinic.doctor.api.get(`/api/entity/${entity}`)).data.toReversed();
  const tomorrow = `${new Date(Date.now() + 86_400_000).toISOString().slice(0, 10).replaceAll('-', '')}0930`;

  /** What a cart is told, by DCMTK's findscu. */
  async function worklist({ called = clinic.site.aETitle, calling = 'CART', keys = [] as string[] } = {}) {
    const query = [...ASKED, ...keys].flatMap((key) => ['-k', key]);
    const address = ['127.0.0.1', String(clinic.installation.dicomPort)];
    const { stderr } = await promisify(execFile)(
      'findscu',
      ['-W', '-aec', called, '-aet', calling, ...query, ...address],
      { encoding: 'latin1' },
    );
    return stderr
      .split('Find Response')
      .slice(1)
      .map((response) =>
        Object.fromEntries(
          [...response.matchAll(/\[(.*?)[ \0]?\].* (\w+)$/gm)].map(([, value, keyword]) => [keyword, value]),
        ),
      );
  }
  const listed = (count: number) =>
    eventually(async () => {
      const entries = await worklist();
      expect(entries).to.have.length(count);
      return entries;
    });
  async function scan(options: object) {
    const { files, studyInstanceUid } = await makeStudy({
      size: 'tiny',
      report: false,
      protocol: ['plax'],
      patient: ZOE,
      ...options,
    });
    await storescu(clinic.installation, clinic.site.aETitle, files);
    return studyWithFiles(clinic.doctor.api, studyInstanceUid, files.length);
  }

  it('puts an order on its own site’s worklist only, and takes it through its images to the report’s message', async () => {
    const reply = await sender.send(
      'ORM^O01',
      PID,
      ...order('NW', 'A1', { when: tomorrow, priority: 'S', test: 'X^Stress echo' }),
    );
    expect(reply).to.include({ code: 'AA', type: 'ORR', to: 'PRACTICE' });
    const [entry] = await listed(1);
    expect(entry).to.include({
      PatientName: 'Müller^Zoë^^Ms^Jr',
      PatientID: 'P100',
      PatientBirthDate: '19700517',
      AccessionNumber: 'A1',
      ScheduledProcedureStepStartTime: '093000',
    });
    const other = await createClinic();
    for (const asked of [
      { called: other.site.aETitle, keys: [`IssuerOfPatientID=${clinic.site.id}`] },
      { called: '*' },
      { keys: [`${STEP}Modality=CT`] },
    ])
      expect(await worklist(asked), JSON.stringify(asked)).to.deep.equal([]);
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, {
      callingAETitles: ['CART', 'STORESCU', 'ECHOCART'],
    });
    await eventually(async () => expect(await worklist({ calling: 'STRANGER' })).to.deep.equal([]));
    await listed(1);
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { callingAETitles: [] });

    const study = await scan({ studyInstanceUid: entry!.StudyInstanceUID });
    expect(study).to.include({
      studyType: 'STRESS_ECHO',
      accessionNumber: 'A1',
      urgent: true,
      clinicalDetails: 'Murmur & syncope',
    });
    await listed(0);
    expect((await sender.send('ORM^O01', PID, ...order('CA', 'A1'))).reason).to.contain('already begun');

    const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)));
    await sendReportsTo(clinic, receiver.port);
    await postReport(clinic.doctor.api, study.id, CONFIRM, 'Normal.');
    await deliveryBecomes(clinic, study.id, 'DELIVERED').finally(receiver.close);
    const { field } = receiver.messages[0]!;
    expect([field('ORC', 2), field('OBR', 2), field('PV1', 9).split('^')[0]]).to.deep.equal([
      'A1^PRACTICE',
      'A1^PRACTICE',
      '4024742F',
    ]);
  });

  it('changes and cancels an order, and follows the accession number of a cart that makes its own UID', async () => {
    await sender.send(
      'ORM^O01',
      PID,
      ...order('NW', 'B1'),
      ...order('NW', 'B2', { test: 'H^48 hour Holter' }),
      ...order('NW', 'B3'),
    );
    await sender.send('ORM^O01', PID, ...order('XO', 'B1', { when: tomorrow, test: '' }));
    await sender.send('ORM^O01', 'ORC|CA|B3');
    // A change that crossed with the cancellation does not book it again.
    await sender.send('ORM^O01', PID, ...order('XO', 'B3', { when: tomorrow }));
    expect((await all('OrderEntity')).map(({ studyType, status }: any) => `${studyType} ${status}`)).to.deep.equal([
      'ECHO BOOKED',
      'HOLTERFORTYEIGHTHR BOOKED',
      'ECHO CANCELLED',
    ]);
    expect((await all('OrderEntity'))[0].scheduledAt).to.match(/T23:30:00/);
    const study = await scan({ accessionNumber: 'B1' });
    expect((await all('OrderEntity'))[0]).to.include({ status: 'STARTED', studyId: study.id });
  });

  it('does not cite an order in the report of another patient, to whom its study was moved', async () => {
    const { api } = clinic.doctor;
    await sender.send('ORM^O01', PID, ...order('NW', 'M1'));
    const [booked] = await all('OrderEntity');
    const { id } = await api.post(`/api/entity/OrderEntity/${booked.id}/start`, { studyType: 'ECHO' });
    const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)));
    await sendReportsTo(clinic, receiver.port);
    await postReport(api, id, CONFIRM, 'Normal.');
    await deliveryBecomes(clinic, id, 'DELIVERED');
    const { patient } = await clinic.addStudy();
    await api.post('/api/entity/StudyEntity/MoveStudy', { studyId: id, patientId: patient.id });
    await amend(clinic, id);
    await deliveryBecomes(clinic, id, 'DELIVERED').finally(receiver.close);
    expect(
      receiver.messages.map(({ field }) => [
        field('PID', 3).split('^')[0],
        field('OBR', 25),
        field('OBR', 2),
        field('OBR', 18),
      ]),
    ).to.deep.equal([
      ['P100', 'F', 'M1^PRACTICE', 'M1'],
      ['P100', 'X', 'M1^PRACTICE', 'M1'],
      [patient.patientId, 'C', '', ''],
    ]);
    const move = (patientId: string, more = {}) =>
      api.post('/api/entity/StudyEntity/MoveStudy', { studyId: id, patientId, ...more });
    expect((await move(booked.patientId)).accessionNumber).to.equal('M1');
    expect((await move(patient.id, { keepAccessionNumber: true })).accessionNumber).to.equal('M1');
  });

  it('joins images to the booked order where a cancelled one has the same accession number', async () => {
    const numbered = (placer: string) => order('NW', placer).map((line) => line.replace(/AUSHICPR$/, '$&||SAME'));
    await sender.send('ORM^O01', PID, ...numbered('R1'), 'ORC|CA|R1', ...numbered('R2'));
    await scan({ accessionNumber: 'SAME' });
    expect((await all('OrderEntity')).map(({ status }: any) => status)).to.deep.equal(['CANCELLED', 'STARTED']);
  });

  it('lists a study booked in the portal, which its images then join', async () => {
    const booked = await clinic.addStudy(
      { patientId: 'P100', firstName: 'Zoë', lastName: 'Müller', dob: '1970-05-17' },
      { studyDate: new Date().toISOString() },
    );
    const [entry] = await listed(1);
    expect((await scan({ studyInstanceUid: entry!.StudyInstanceUID })).id).to.equal(booked.id);
    await listed(0);
  });

  it('answers each of several messages on one connection, and handles a repeat once', async () => {
    const booking = sender.message('ORM^O01', [PID, ...order('NW', 'C1')], 'ONE');
    const messages = [
      booking,
      sender.message('ORM^O01', ['ORC|CA|C1'], 'TWO'),
      booking.replaceAll('\r', '\r\n'),
      booking.replace('NW|C1', 'NW|C2'),
    ];
    const replies = await exchange(clinic, messages.map(framed).join(''), 4);
    expect(replies.map(({ code, controlId }) => `${code} ${controlId}`)).to.deep.equal([
      'AA ONE',
      'AA TWO',
      'AA ONE',
      'AE ONE',
    ]);
    expect((await all('OrderEntity')).map(({ status }: any) => status)).to.deep.equal(['CANCELLED']);
  });

  it('refuses with the reason, and keeps nothing of a refused message', async () => {
    await sender.send('ADT^A04', PID);
    for (const [type, segments, code, reason] of [
      ['ORM^O01', [PID.replace('Müller', 'Other'), ...order('NW', 'D1')], 'AE', 'another name'],
      ['ORM^O01', [PID, ...order('NW', 'D1'), ...order('XO', 'D9')], 'AE', 'no order D9'],
      ['ORM^O01', [PID, ...order('NW', 'D1', { when: '20260230' })], 'AE', 'not a date'],
      ['ADT^A08', [PID.replace('Müller', 'Other').replace('1970', '1980')], 'AE', 'Both the name and the birth date'],
      ['ADT^A08', [PID.replace('19700517', '17/05/1970')], 'AE', 'PID-7'],
      ['ADT^A08', [PID.replace('^MC', '^MR')], 'AE', 'several identifiers'],
      ['ADT^A03', [PID], 'AR', 'Only ORM O01'],
    ] as const) {
      const reply = await sender.send(type, ...segments);
      expect([reply.code, reply.reason], reason).to.satisfy(
        ([given, words]: string[]) => given === code && words!.includes(reason),
      );
    }
    expect(await all('OrderEntity')).to.deep.equal([]);
    expect((await all('InboundMessageEntity?accepted=false')).length).to.equal(7);
    const latin = (set: string) =>
      Buffer.from(framed(sender.message('ADT^A08', [PID]).replace('|2.4', `|2.4||||||${set}`)), 'latin1');
    expect((await exchange(clinic, latin('')))[0]?.reason).to.contain('MSH-18');
    expect((await exchange(clinic, latin('8859/1')))[0]?.code).to.equal('AA');
    expect((await all('PatientEntity')).map(({ name }: any) => name)).to.deep.equal(['Zoë Müller']);
  });

  it('takes nothing from a sender that is not set up, or not at its address', async () => {
    const stranger = sender.message('ADT^A04', [PID]).replace('PRACTICE', 'STRANGER');
    expect((await exchange(clinic, framed(stranger)))[0]?.code).to.equal('AR');
    await clinic.admin.put(`/api/entity/HL7SenderEntity/${sender.id}`, { addresses: ['127.0.0.2'] });
    expect((await sender.send('ADT^A04', PID)).code).to.equal('AR');
    expect(await all('PatientEntity')).to.deep.equal([]);
  });

  it('answers every damaged message', async () => {
    const damage = fc.array(
      fc.tuple(fc.nat(), fc.constantFrom('|', '^', '~', '\\', '&', '\r', '""', 'x'.repeat(300), '\0')),
      { minLength: 1, maxLength: 4 },
    );
    await fc.assert(
      fc.asyncProperty(damage, async (cuts) => {
        const whole = sender.message('ORM^O01', [PID, ...order('NW', unique(), { when: tomorrow })]);
        const text = cuts.reduce(
          (soFar, [at, piece]) => soFar.slice(0, at % soFar.length) + piece + soFar.slice((at % soFar.length) + 1),
          whole,
        );
        expect((await exchange(clinic, framed(text)))[0]?.code).to.match(/^A[AER]$/);
      }),
      { seed: 8, numRuns: 60 },
    );
  });

  it('corrects a patient, and merges one into another with their orders', async () => {
    await sender.send('ORM^O01', PID, ...order('NW', 'E1'));
    await sender.send('ADT^A08', 'PID|1||P100||Married^Zoë');
    expect((await all('PatientEntity'))[0]).to.include({ lastName: 'Married', dob: '1970-05-17', gender: 'FEMALE' });
    expect((await sender.send('ADT^A40', 'PID|1||P200||Married^Zoë', 'MRG|P100')).code).to.equal('AA');
    const [kept, ...others] = await all('PatientEntity');
    expect([kept.patientId, kept.dob, others, (await all('OrderEntity'))[0].patientId]).to.deep.equal([
      'P200',
      '1970-05-17',
      [],
      kept.id,
    ]);
  });

  it('takes a receiver’s late acknowledgement of a report', async () => {
    const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.end(ack('CA', controlId)));
    await sendReportsTo(clinic, receiver.port);
    const id = await signStudy(clinic);
    await deliveryBecomes(clinic, id, 'RECEIVED').finally(receiver.close);
    const late = sender.message('ACK^R01', [`MSA|AA|${(await deliveriesOf(clinic, id))[0].controlId}`]);
    expect((await exchange(clinic, framed(late.replace('|2.4', '|2.4|||AL|NE'))))[0]?.code).to.equal('CA');
    await deliveryBecomes(clinic, id, 'DELIVERED');
  });

  it('reads the public sample messages', async function () {
    if (!process.env.SAMPLES_DIR) this.skip();
    for (const name of ['au-adrm_orm-o01', 'us_adt-a08', 'us_adt-a40']) {
      const text = readFileSync(join(process.env.SAMPLES_DIR, 'hl7', `${name}.hl7`), 'utf8');
      const sendingFacility = unique();
      await addSender(clinic, { sendingFacility });
      const own = text.replace(/^(MSH\|.{4})\|[^|]*\|[^|]*/, `$1|PRACTICE|${sendingFacility}`);
      expect((await exchange(clinic, framed(own)))[0], name).to.include({ code: 'AA' });
    }
    expect((await all('PatientEntity')).map(({ patientId, dob }: any) => `${patientId} ${dob}`)).to.deep.equal([
      'SYN-MRN-0003 1990-03-03',
      'PATID1234 1988-08-18',
    ]);
    expect((await all('OrderEntity'))[0]).to.include({
      description: 'Sodium',
      studyType: null,
      scheduledAt: '2024-03-02T23:00:00.000Z',
    });
  });
});
