import { datasetOf } from '@chordae/domain/images/dataset.ts';
import { expect } from 'chai';
import { createClinic, unique, type Clinic } from '../support/clinic.ts';
import { sql } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { addSender, exchange, framed, order, PID } from '../support/stand-ins/hl7-sender.ts';
import { clipsOf, newUid, storescu, stow, studyWithFiles } from '../support/send-dicom.ts';
import { damagedFile, fileOf, withDamagedPixels } from './dicom.ts';
import { Dice, mutated } from './mutate.ts';
import { imageSeeds, reportSeed } from './seeds.ts';
import { EFFORT, FIRST_CASE } from './target.ts';

const HL7_WORDS = [
  '|',
  '^',
  '~',
  '&',
  '\\',
  '\r',
  '""',
  '\\X00\\',
  '\\XFF\\',
  '\\.br\\',
  '00000000',
  '99991231235959-9999',
  '20260230',
  'MSH|',
  '\rORC|NW|',
  '\rPID|',
];
const cases = (count: number) => Array.from({ length: count * EFFORT }, (_, index) => FIRST_CASE + index);

describe('damaged input at a running installation', function () {
  this.timeout(EFFORT * 120_000);
  let clinic: Clinic;
  before(async () => (clinic = await createClinic()));

  it('gets an answer for every HL7 message, and the next one is taken', async () => {
    const sender = await addSender(clinic);
    const codes = new Set<string>();
    for (const number of cases(60)) {
      const dice = new Dice(number);
      const pid = PID.replace('P100', `P${number}`);
      const [type, ...segments] = dice.pick([
        [
          'ORM^O01',
          pid,
          'PV1|1|O',
          ...order('NW', `N${number}`, { when: '202603021115+1000', priority: 'S' }),
          'ZDS|1.2.3',
        ],
        ['ORM^O01', pid, ...order('NW', `N${number}`)],
        ['ADT^A08', 'EVN|A08', pid],
        ['ADT^A40', pid, `MRG|P${number - 1}^^^CLINIC^MR`],
      ]);
      const whole = Buffer.from(sender.message(type!, segments, `C${number}`));
      const kept = dice.below(5) > 0 ? whole.indexOf('\r') : 0;
      const damaged = mutated(dice, whole.subarray(kept), HL7_WORDS).filter((byte) => byte !== 0x1c);
      const next = framed(sender.message('ADT^A08', [PID.replace('P100', unique())]));
      const bytes = Buffer.concat([Buffer.from('\v'), whole.subarray(0, kept), damaged, Buffer.from(`\x1c\r${next}`)]);
      const [first, second] = await exchange(clinic, bytes, 2);
      expect(second?.code, `case ${number}`).to.equal('AA');
      codes.add(first!.code!);
    }
    expect([...codes]).to.include.members(['AA', 'AE']);
  });

  it('takes in and shows the file behind damaged ones, and leaves no work stuck', async () => {
    const { doctor, site, installation } = clinic;
    const [images, report] = [await imageSeeds(), await reportSeed()];
    const asOwn = (seed: typeof report, study: string) => ({
      ...seed,
      dataset: {
        ...seed.dataset,
        ...datasetOf({
          PatientID: ['LO', study],
          PatientName: ['PN', 'Fuzz^Fay'],
          PatientBirthDate: ['DA'],
          StudyInstanceUID: ['UI', study],
          SOPInstanceUID: ['UI', newUid()],
        }),
      },
    });
    const [uploaded, sent] = [newUid(), newUid()];
    for (const number of cases(20)) {
      const dice = new Dice(number);
      const file = damagedFile(dice, asOwn(dice.below(4) ? dice.pick(images) : report, uploaded));
      expect((await stow(doctor.api, site.id, [file])).status, `case ${number}`).to.be.oneOf([200, 202, 409]);
    }

    const compressed = images.filter(({ transferSyntax }) => /\.(5|50|70|80|90)$/.test(transferSyntax));
    const damaged = compressed.map((seed, number) =>
      fileOf(withDamagedPixels(new Dice(FIRST_CASE + number), asOwn(seed, sent))),
    );
    await storescu(installation, site.aETitle, damaged);
    const good = newUid();
    await storescu(installation, site.aETitle, [fileOf(asOwn(images[0]!, good))]);
    const [clip] = await clipsOf(doctor.api, (await studyWithFiles(doctor.api, good, 1)).id);
    expect((await doctor.api.send('GET', clip!.thumbnail)).status).to.equal(200);

    await studyWithFiles(doctor.api, sent, damaged.length);
    const ofFiles =
      "select kind, lastError from jobs join study_files f on payload like concat('%', f.id, '%') where f.siteId = ?";
    await eventually(async () => expect(await sql(installation, ofFiles, [site.id])).to.eql([]));
  });
});
