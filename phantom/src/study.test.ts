import { measure } from '@chordae/domain/measuring/tools.ts';
import { discVolume } from '@chordae/domain/measurements/discs.ts';
import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { hearts, type HeartName } from './hearts.ts';
import { capturesOf, type ImageName, planImage } from './protocols.ts';
import { makeStudy, type PhantomFile } from './study.ts';
import { measurementsOf } from './truth.ts';

const standard = { columns: 800, rows: 600 };
const planOf = (heart: HeartName, image: ImageName) => ({
  ...standard,
  ...planImage(capturesOf([image], hearts[heart], 30)[0]!, standard),
});

describe('the echo phantom', () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'phantom-'))));
  after(() => rmSync(folder, { recursive: true }));

  function dcmtk(program: string, { name, bytes }: PhantomFile, ...options: string[]) {
    writeFileSync(join(folder, name), bytes);
    return execFileSync(program, [...options, join(folder, name)], { encoding: 'utf8', stdio: 'pipe' });
  }

  it('writes files that DCMTK reads, marked as synthetic', async () => {
    const patient = { name: 'Müller^Zoë', birthDate: '1955-03-04' };
    const { files } = await makeStudy({ size: 'tiny', protocol: ['a4c', 'aorticCw'], patient });
    expect(files.map(({ kind }) => kind)).to.eql(['loop', 'still', 'report']);
    const dump = dcmtk('dcmdump', files[0]!);
    for (const text of ['[Müller^Zoë]', '[19550304]', '=JPEGBaseline', 'SYNTHETIC']) expect(dump).to.contain(text);
    expect(dcmtk('dcmj2pnm', files[0]!, '--frame', '9', '--write-8-bit-pnm')).to.match(/^P3\s+160 120/);
    expect(dcmtk('dsrdump', files[2]!)).to.contain('Ejection Fraction")="60" (%');
  });

  it('gives the same bytes for the same study UID, from a cold cache or a warm one', async () => {
    const cacheDir = join(folder, 'cache');
    const options = { size: 'tiny', protocol: 'brief', studyInstanceUid: '2.25.1' } as const;
    const cold = await makeStudy({ ...options, cacheDir });
    expect(readdirSync(cacheDir, { recursive: true })).to.have.length(2);
    expect((await makeStudy({ ...options, cacheDir })).files).to.eql(cold.files);
    expect((await makeStudy(options)).files).to.eql(cold.files);
    const another = await makeStudy({ ...options, studyInstanceUid: undefined });
    expect(another.files[0]!.sopInstanceUid).not.to.equal(cold.files[0]!.sopInstanceUid);
  });

  it('leaves out and overrides tags', async () => {
    const tags = { PatientID: undefined, Manufacturer: 'Other' };
    const { files } = await makeStudy({ size: 'tiny', protocol: 'brief', report: false, tags });
    expect(dcmtk('dcmdump', files[0]!)).to.contain('[Other]').and.not.contain('PatientID');
  });

  it('tags the stages of a stress study, and times their beats', async () => {
    const { files, truth } = await makeStudy({ size: 'tiny', protocol: 'stress', heart: 'positiveStress' });
    const lasts = (name: string) => {
      const { frameCount, frameTimeMs } = truth.images.find((image) => image.name === name)!;
      return Math.round(frameCount * frameTimeMs);
    };
    expect([lasts('a4cRest'), lasts('a4cPeak')]).to.eql([1000, 400]);
    const dump = dcmtk(
      'dcmdump',
      files.find(({ name }) => name.includes('a2cPeak'))!,
    );
    for (const text of ['SH [Peak]', 'SH [A2C]', 'IS [150]', '[STAGED]']) expect(dump).to.contain(text);
  });

  it('makes bench loops of 60 frames at 50 a second', () => {
    const plans = capturesOf({ benchClips: 10 }, hearts.normal, 30).map((capture) => planImage(capture, standard));
    expect(plans.map(({ frameCount, frameTimeMs }) => [frameCount, frameTimeMs])).to.eql(Array(10).fill([60, 20]));
  });

  it('gives each heart the grade that it is named for', () => {
    const severe = measurementsOf(hearts.severeAorticStenosis);
    expect([severe.avVmax >= 4, severe.avMeanGradient >= 40, severe.avaVti < 1]).to.eql([true, true, true]);
    const lowFlow = measurementsOf(hearts.lowFlowAorticStenosis);
    expect([lowFlow.avaVti < 1, lowFlow.avMeanGradient < 40, lowFlow.strokeVolume / 1.81 < 35]).to.eql([
      true,
      true,
      true,
    ]);
    expect(measurementsOf(hearts.severeMitralRegurgitation).mrEro).to.be.at.least(0.4);
    expect(measurementsOf(hearts.dilatedCardiomyopathy).efBiplane).to.be.below(30);
    for (const heart of Object.values(hearts)) expect(measurementsOf(heart).lvotVmax).to.be.within(0.6, heart.avVmax);
  });

  for (const heart of Object.keys(hearts) as HeartName[]) {
    it(`draws the ${heart} heart at its true size`, () => {
      const taken = (image: ImageName, name: string, tool: Parameters<typeof measure>[1]['tool']) => {
        const plan = planOf(heart, image);
        const result = measure(plan, { tool, points: plan.targets[name]!.points });
        if ('problem' in result) throw new Error(result.problem);
        return result;
      };
      const truth = measurementsOf(hearts[heart]);
      const biplane = (name: string) =>
        discVolume(taken('a4c', name, 'volume').discs!, taken('a2c', name, 'volume').discs!);
      const pairs = [
        [taken('plax', 'lvidd', 'distance').values.distance, truth.lvidd],
        [taken('plax', 'lvids', 'distance').values.distance, truth.lvids],
        [taken('mMode', 'lvids', 'mModeDistance').values.distance, truth.lvids],
        [biplane('edv'), truth.edv],
        [biplane('esv'), truth.esv],
        [taken('lvotPw', 'lvotVti', 'vti').values.vti, truth.lvotVti],
        [taken('aorticCw', 'avVti', 'vti').values.meanGradient, truth.avMeanGradient],
        [taken('tricuspidCw', 'trVmax', 'velocity').values.velocity, truth.trVmax],
      ];
      for (const [found, expected] of pairs) expect(found).to.be.closeTo(expected!, expected! * 0.005);
    });
  }

  it('paints the edge of the spectrum and the ventricle’s walls where the truth says they are', async () => {
    for (const [image, target] of [
      ['tricuspidCw', 'trVmax'],
      ['mMode', 'lvidd'],
    ] as const) {
      const plan = planOf('normal', image);
      const greys = await sharp((await plan.render())[0])
        .greyscale()
        .raw()
        .toBuffer();
      const [x, y] = plan.targets[target]!.points[0]!.map(Math.round) as [number, number];
      const brightness = (row: number) =>
        greys.subarray(row * 800 + x - 4, row * 800 + x + 4).reduce((a, b) => a + b, 0);
      expect(brightness(y - 4), image).to.be.above(brightness(y + 5) * 3);
    }
  });
});
