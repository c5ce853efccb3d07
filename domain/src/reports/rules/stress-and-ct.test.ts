import { expect } from 'chai';
import { draftOf } from '../../../../test/support/report-cases.ts';
import { bullsEyeSvg } from '../bulls-eye.ts';
import { clinicalPart } from '../clinical-document.ts';
import { printedIndex, type WallScore } from '../wall-motion.ts';

const scores = (text: string) => text.replaceAll(' ', '').split('') as WallScore[];
const NORMAL = scores('111111 111111 1111');

describe('wall motion', () => {
  it('scores twelve 1s, two 2s and two 3s as 22/16', () =>
    expect(printedIndex(scores('111111 111111 2233'))).to.equal('1.38'));

  it('counts scar as the motion beneath it, and leaves out what was not seen or set', () => {
    // (3 + 4 + 5 + 1) / 4
    expect(printedIndex(scores('6751xx ------ x-x-'))).to.equal('3.25');
    expect(printedIndex(scores('xxxxxx ------ ----'))).to.equal(null);
  });

  it('draws the anterior wall at the top and the septum on the left, base outermost', () => {
    const labels = [...bullsEyeSvg(NORMAL).matchAll(/<text x="(.+?)" y="(.+?)"/g)].map(([, x, y]) => [
      Math.round(Number(x)) + 0,
      Math.round(Number(y)) + 0,
    ]);
    expect([0, 1, 3, 6, 13, 15].map((index) => labels[index])).to.eql([
      [0, -80],
      [-69, -40],
      [0, 80],
      [0, -52],
      [-24, 0],
      [24, 0],
    ]);
  });

  it('is put into words, gravest first', () => {
    const draft = draftOf({}).with({ rwmaPlotData: { Rest: scores('111211 111211 1311') } });
    expect(draft.sentence('lv.wallMotion')).to.equal(
      'There is akinesis of the apical septal segment and hypokinesis of the basal and mid inferior segments (wall motion score index 1.25).',
    );
  });

  it('is not called normal from a part of the plot', () => {
    const optionFor = (text: string) =>
      draftOf({})
        .with({ rwmaPlotData: { Rest: scores(text) } })
        .option('lv.wallMotion');
    expect(
      ['111111 111111 111-', '111111 111111 111x', '111111 111111 1111', '222222 222222 2222'].map(optionFor),
    ).to.eql([null, 'normalWhereSeen', 'normal', 'global']);
  });
});

describe('a stress echo', () => {
  const exercise = draftOf({}, { type: 'STRESS_ECHO' }).choose({ 'stress.protocol': 'bruce' });

  it('sets the target at 85% of 220 − age', () => {
    const at = (rate: number) => exercise.with({ entries: { 'peak.heartRate': rate } });
    expect(at(136).sentence('stress.heartRate')).to.equal(
      'Peak heart rate was 136 bpm, 85% of the age-predicted maximum (160 bpm).',
    );
    expect(at(135).option('stress.heartRate')).to.equal('notReached');
  });

  const duke: [minutes: number, st: number, symptoms: string, score: number, risk: string][] = [
    [9, 1, 'angina', 0, 'moderate'],
    [5, 0, 'none', 5, 'low'],
    [4, 0, 'none', 4, 'moderate'],
    [8, 2, 'limitingAngina', -10, 'moderate'],
    [7, 2, 'limitingAngina', -11, 'high'],
  ];
  for (const [exerciseMinutes, stDeviation, symptoms, score, risk] of duke) {
    it(`gives a Duke score of ${score}, ${risk} risk`, () => {
      const draft = exercise
        .with({ entries: { exerciseMinutes, stDeviation } })
        .choose({ 'stress.symptoms': symptoms });
      expect(draft.body.conclusions).to.include(`Duke treadmill score ${score} (${risk} risk).`.replace('-', '−'));
    });
  }

  it('gives no Duke score off the Bruce protocol, or with an input missing', () => {
    const full = exercise
      .with({ entries: { exerciseMinutes: 9, stDeviation: 0 } })
      .choose({ 'stress.symptoms': 'none' });
    expect(full.choose({ 'stress.protocol': 'bicycle' }).option('stress.duke')).to.equal(null);
    expect(full.with({ entries: { exerciseMinutes: 9 } }).option('stress.duke')).to.equal(null);
  });

  it('is negative only at the target rate, and cannot be signed without a result', () => {
    const normal = exercise.calledNormal();
    expect(normal.blocking).to.eql(['Stress images, Result is empty.']);
    expect(normal.with({ entries: { 'peak.heartRate': 150 } }).option('response.result')).to.equal('negative');
    expect(normal.with({ entries: { 'peak.heartRate': 120 } }).option('response.result')).to.equal('submaximal');
    const ischaemicEcg = normal.with({ entries: { 'peak.heartRate': 150 } }).choose({ 'stress.ecg': 'depression' });
    expect(ischaemicEcg.option('response.result')).to.equal(null);
  });

  it('is not called normal in one click when the ejection fraction falls with stress', () => {
    const draft = draftOf({ efBiplane: 60 }, { type: 'STRESS_ECHO', atPeak: { efBiplane: 55 } })
      .with({ entries: { 'peak.heartRate': 150 } })
      .calledNormal();
    expect(draft.body.conclusions[0]).to.equal('The ejection fraction fell from 60% at rest to 55% with stress.');
    expect([draft.option('response.global'), draft.option('response.result')]).to.eql([null, null]);
  });

  it('does not take a fixed defect, or akinesis turning dyskinetic, for ischaemia', () => {
    const draft = exercise.with({
      rwmaPlotData: { Rest: scores('111231 111111 1111'), Post: scores('111241 111111 1111') },
    });
    expect(draft.option('response.wallMotion')).to.equal('none');
  });

  it('reads a biphasic response to dobutamine as viable and ischaemic, and a sustained one as viable alone', () => {
    const [rest, better] = [scores('111211 111211 1111'), NORMAL];
    const withPeak = (Peak: WallScore[]) =>
      draftOf({}, { type: 'DOBUTAMINE_STRESS_ECHO' }).with({
        rwmaPlotData: { Rest: rest, 'Low Dose': better, Peak, Recovery: rest },
      });
    expect(
      [withPeak(rest), withPeak(better)].map((draft) => [
        draft.option('response.wallMotion'),
        draft.option('response.viability'),
      ]),
    ).to.eql([
      ['inducible', 'viable'],
      ['none', 'viable'],
    ]);
  });

  it('refuses a heart rate that no heart reaches', () => {
    expect(exercise.with({ entries: { 'peak.heartRate': 1500 } }).blocking).to.include(
      'Peak, Heart rate must be from 20 to 300 bpm.',
    );
  });
});

describe('a calcium score', () => {
  const ct = draftOf({}, { type: 'CTCS' });
  const cases: [total: number, percentile: number | undefined, risk: string][] = [
    [0, undefined, 'zero'],
    [1, undefined, 'low'],
    [100, undefined, 'low'],
    [101, undefined, 'intermediate'],
    [399, 75, 'intermediate'],
    [400, undefined, 'high'],
    [100, 76, 'high'],
    [99, 90, 'low'],
  ];
  for (const [calciumTotalEntered, mesa, risk] of cases) {
    it(`of ${calciumTotalEntered} at percentile ${mesa} is ${risk}`, () => {
      expect(ct.with({ entries: { calciumTotalEntered, ...(mesa && { mesa }) } }).option('calcium.score')).to.equal(
        risk,
      );
    });
  }

  it('adds up its vessels once all four are entered, and questions a total that differs', () => {
    const three = { 'lma.calcium': 0, 'lad.calcium': 120, 'lcx.calcium': 15 };
    expect(ct.with({ entries: three }).blocking).to.include('Calcium Score is empty.');
    const entries = { ...three, 'rca.calcium': 40, mesa: 82 };
    const { content, context, body } = ct.with({ entries });
    expect(body.conclusions).to.eql([
      'Coronary calcium score 175 (82nd percentile for age and sex): high risk category.',
    ]);
    expect(clinicalPart(content, context).tables[0]?.rows.at(-1)).to.eql(['Total', '175']);
    expect(ct.with({ entries: { ...entries, calciumTotalEntered: 715 } }).warnings).to.eql([
      'The total calcium score is 715, but the vessels add up to 175.',
    ]);
  });
});

describe('CAD-RADS 2.0', () => {
  const clear = draftOf({}, { type: 'CTCA' }).calledNormal();
  const category = (draft: typeof clear) => draft.sentence('cadRads.category')?.split(':')[0];
  const vessels = (found: Record<string, string>) =>
    clear.choose(Object.fromEntries(Object.entries(found).map(([vessel, value]) => [`coronaries.${vessel}`, value])));
  const cases: [Record<string, string>, string][] = [
    [{}, '0'],
    [{ lad: 'minimal' }, '1'],
    [{ lad: 'mild', rca: 'minimal' }, '2'],
    [{ diagonals: 'moderate' }, '3'],
    [{ lad: 'severe', rca: 'severe' }, '4A'],
    [{ lad: 'severe', marginals: 'severe', rca: 'severe' }, '4B'],
    [{ leftMain: 'mild' }, '2'],
    [{ leftMain: 'moderate' }, '4B'],
    [{ rca: 'occluded' }, '5'],
    [{ rca: 'nonDiagnostic', lad: 'mild' }, 'N'],
    [{ rca: 'nonDiagnostic', lad: 'moderate' }, '3/N'],
  ];
  for (const [found, expected] of cases) {
    it(`${JSON.stringify(found)} is ${expected}`, () =>
      expect(category(vessels(found))).to.equal(`CAD-RADS ${expected}`));
  }

  it('takes the plaque burden from calcium or segments, whichever is graver', () => {
    const burden = (entries: Record<string, number>) => category(vessels({ lad: 'mild' }).with({ entries }))?.slice(-2);
    expect(
      [1, 100, 101, 300, 301, 999, 1000].map((calciumTotalEntered) => burden({ calciumTotalEntered })).join(),
    ).to.equal('P1,P1,P2,P2,P3,P3,P4');
    expect(
      [2, 3, 4, 5, 7, 8].map((segmentsInvolved) => burden({ segmentsInvolved, calciumTotalEntered: 5 })).join(),
    ).to.equal('P1,P2,P2,P3,P3,P4');
  });

  it('questions a vessel that has calcium and no plaque', () => {
    const draft = vessels({ lad: 'mild' }).with({ entries: { 'lad.calcium': 30, 'lcx.calcium': 15 } });
    expect(draft.warnings).to.eql(['Coronary arteries, LCx: no plaque, beside a calcium score of 15.']);
  });

  it('writes its modifiers in order', () => {
    const draft = vessels({ lad: 'moderate' }).with({ entries: { calciumTotalEntered: 150 } });
    expect(category(draft.choose({ 'cadRads.ischaemia': 'positive', 'cadRads.highRiskPlaque': 'HRP' }))).to.equal(
      'CAD-RADS 3/P2/HRP/I+',
    );
  });

  it('is not 0 beside coronary calcium, nor given while a main vessel is unread', () => {
    expect(clear.with({ entries: { calciumTotalEntered: 12 } }).option('cadRads.category')).to.equal(null);
    expect(clear.choose({ 'coronaries.rca': null }).option('cadRads.category')).to.equal(null);
  });
});
