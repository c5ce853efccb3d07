import { readWaveform } from '@chordae/domain/ecg/waveform.ts';
import { makeTwelveLead } from '@chordae/phantom/ecg/dicom.ts';
import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { parseHeader } from './parse.ts';

const samples = process.env.SAMPLES_DIR;
const datasetOf = (bytes: Buffer) => parseHeader(bytes).dataset as any;
const leadsOf = (dataset: any, group = 0) =>
  Object.fromEntries(
    readWaveform(dataset).groups[group]!.traces.map(({ label, microvolts }) => [label, microvolts as number[]]),
  );

describe('a DICOM ECG', () => {
  it('has the phantom’s QRS and QT at their times, and its R waves at their heights', () => {
    const { II, V5 } = leadsOf(datasetOf(makeTwelveLead({ rate: 75, qt: 380 }).bytes));
    // At 500 a second, the QRS begins at sample 200, peaks 20 later, and repeats every 400.
    expect([II![200], II![220], II![620], V5![220]]).to.eql([0, 1200, 1200, 1400]);
    expect(II!.slice(0, 450).findLastIndex((value) => value !== 0)).to.equal(200 + 190 - 1);
  });

  it('works out the four limb leads that a cart left out', () => {
    const leads = leadsOf(datasetOf(makeTwelveLead({ leads: ['I', 'II', 'V1'] }).bytes));
    expect(
      Object.entries(leads)
        .map(([label, values]) => `${label} ${values[220]}`)
        .join(),
    ).to.equal('I 700,II 1200,III 500,aVR -950,aVL 100,aVF 850,V1 200');
  });

  it('applies the unit, correction factor and baseline, and refuses what it cannot draw to scale', () => {
    const dataset = datasetOf(makeTwelveLead({ leads: ['II'] }).bytes);
    const [group] = dataset['54000100'].Value;
    const [channel] = group['003A0200'].Value;
    channel['003A0211'].Value[0]['00080100'].Value = ['mV'];
    [channel['003A0210'].Value, channel['003A0212'].Value, channel['003A0213'].Value] = [[0.005], [1.1], [-0.1]];
    // The stored 480 × 0.005 mV × 1.1 − 0.1 mV.
    expect(leadsOf(dataset).II![220]).to.equal(2540);
    channel['003A0210'].Value = [5e305];
    expect(() => readWaveform(dataset)).to.throw('over a volt');
    delete channel['003A0210'];
    expect(() => readWaveform(dataset)).to.throw('no channel that is calibrated');
    group['003A0010'].Value = [5001];
    expect(() => readWaveform(dataset)).to.throw('cut off');
    group['003A0010'].Value = [2_000_001];
    expect(() => readWaveform(dataset)).to.throw('over the limit');
  });

  (samples ? it : it.skip)('agrees with a real cart’s own header and measurements', () => {
    const dataset = datasetOf(readFileSync(`${samples}/ecg/mortara-el250_12-lead.dcm`));
    const { groups, measurements, statements, filter } = readWaveform(dataset);
    expect(groups.map(({ label, seconds, traces }) => [label, seconds, traces.length])).to.eql([
      ['Rhythm', 10, 12],
      ['MEDIAN BEAT', 1.2, 12],
    ]);
    expect(measurements).to.deep.include({ label: 'QT Interval', value: 368, unit: 'ms' });
    expect({ statements, filter }).to.eql({ statements: ['RITMO SINUSALE', 'ECG NORMALE'], filter: '0.05–300 Hz' });
    const { I, II, III } = leadsOf(dataset);
    // dcmdump shows 0050\005a\000a as the first samples, and a sensitivity of 1.25 µV.
    expect([I![0], II![0], III![0]]).to.eql([100, 112.5, 12.5]);
    const beats = [...II!.keys()].filter((at) => II![at]! > 800 && II![at - 1]! <= 800);
    expect((beats.at(-1)! - beats[0]!) / (beats.length - 1), 'the RR that the cart states').to.be.closeTo(982, 5);
  });
});
