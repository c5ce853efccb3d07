import { expect } from 'chai';
import { contradicts, matchRecording, recordersNamed, type Wearing } from './matching.ts';

const ann = { patientId: 'P-1', name: 'Ann Müller', lastName: 'Müller', dob: '1951-05-02' };
const bob = { patientId: 'P-2', name: 'Bob O’Neil', lastName: 'O’Neil', dob: null };
const at = (day: number, time: string) => `2026-03-0${day}T${time}:00.000Z`;
const wearings: Wearing[] = [
  {
    assetId: 'a',
    studyId: 'ann',
    patient: ann,
    handedOutAt: at(2, '09:00'),
    dueAt: at(3, '11:00'),
    returnedAt: at(3, '09:00'),
  },
  { assetId: 'a', studyId: 'bob', patient: bob, handedOutAt: at(3, '09:30'), dueAt: at(4, '11:00'), returnedAt: null },
];
const header = (patient = 'X X X X', recording = '', isPlus = true) => ({ patient, recording, isPlus });
const upload = (startedAt: string, hours: number, patient?: string) => ({
  header: header(patient),
  startedAt,
  seconds: hours * 3600,
});

describe('matching a recording', () => {
  for (const [name, file, expected] of [
    ['begun after the hand-out', upload(at(2, '09:05'), 23), { studyId: 'ann', assetId: 'a' }],
    ['begun just before the hand-out was entered', upload(at(2, '08:10'), 24), { studyId: 'ann', assetId: 'a' }],
    ['of the next patient', upload(at(3, '09:20'), 24), { studyId: 'bob', assetId: 'a' }],
    ['begun three hours early', upload(at(2, '06:00'), 24), { reason: 'NOT_OUT' }],
    ['over before the hand-out', upload(at(2, '08:10'), 0.1), { reason: 'NOT_OUT' }],
    ['begun after it was due back', upload(at(5, '09:00'), 24), { reason: 'NOT_OUT' }],
    ['begun as it changed hands', upload(at(3, '08:50'), 24), { reason: 'SEVERAL_PATIENTS' }],
    ['begun as it changed hands, and named', upload(at(3, '08:50'), 24, 'P-2 M X X'), { studyId: 'bob', assetId: 'a' }],
    ['that was never stopped', upload(at(2, '09:05'), 48), { reason: 'RUNS_ON' }],
    ['that names someone else', upload(at(2, '09:05'), 23, 'P-2 M X X'), { reason: 'OTHER_PATIENT' }],
  ] as const) {
    it(`judges one ${name}`, () => expect(matchRecording(file, ['a'], wearings)).to.eql(expected));
  }

  it('needs exactly one recorder, unless the uploader chose the study', () => {
    const file = upload(at(2, '09:05'), 23);
    expect(matchRecording(file, [], [])).to.eql({ reason: 'NO_RECORDER' });
    expect(matchRecording(file, ['a', 'b'], wearings)).to.eql({ reason: 'SEVERAL_RECORDERS' });
    expect(matchRecording(file, [], wearings, { studyId: 'ann', patient: ann })).to.eql({
      studyId: 'ann',
      assetId: 'a',
    });
    expect(matchRecording(file, [], [], { studyId: 'new', patient: ann })).to.eql({ studyId: 'new', assetId: null });
  });

  it('does not let a chosen study overrule the file', () => {
    const anns = upload(at(2, '09:05'), 23);
    for (const [named, studyId] of [
      [['a'], 'bob'],
      [[], 'bob'],
      [['a'], 'new'],
      [['b'], 'ann'],
    ] as const)
      expect(matchRecording(anns, [...named], wearings, { studyId, patient: bob })).to.eql({ reason: 'OTHER_STUDY' });
    expect(matchRecording(upload(at(2, '09:05'), 23, 'P-1'), [], [], { studyId: 'new', patient: bob })).to.eql({
      reason: 'OTHER_PATIENT',
    });
  });

  it('compares the id, birth date and family name as EDF spells them', () => {
    for (const same of ['', 'X X X X', 'p-1 F 02-MAY-1951 Ann_Muller', 'X F X MULLER,Ann'])
      expect(contradicts(header(same), ann), same).to.equal(false);
    for (const other of ['P-11 X X X', 'P-1 F 03-MAY-1951 X', 'P-1 F X Ann_Miller'])
      expect(contradicts(header(other), ann), other).to.equal(true);
    expect(contradicts(header("Bob O'Neil", '', false), bob)).to.equal(false);
    expect(contradicts(header('Ann Muller', '', false), bob)).to.equal(true);
  });

  it('finds a serial number as a whole word, in the header before the name, and not in the start date', () => {
    const assets = ['HR-1', 'HR-10', 'HR-1-B', '2026'].map((assetIdentity) => ({ assetIdentity }));
    const named = (equipment: string, fileName: string) =>
      recordersNamed(assets, header('', `Startdate 02-MAR-2026 X X ${equipment}`), fileName).map(
        (asset) => asset.assetIdentity,
      );
    expect(named('HR-10', 'HR-1.edf')).to.eql(['HR-10']);
    expect(named('X', 'hr_1 (2).edf')).to.eql(['HR-1']);
    expect(named('Acme_HR-1-B', '')).to.eql(['HR-1-B']);
    expect(named('HR-101', 'a.edf')).to.eql([]);
  });
});
