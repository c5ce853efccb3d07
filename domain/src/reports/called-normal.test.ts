import { expect } from 'chai';
import { draftOf, type Numbers } from '../../../test/support/report-cases.ts';

describe('a plainly abnormal value that no rule grades', () => {
  const CHILD = { subject: { gender: 'MALE', age: 5 }, type: 'PAEDIATRIC_ECHO' } as const;
  const cases: [Numbers, notCalledNormal: string[], warning: string, setting?: Parameters<typeof draftOf>[1]][] = [
    [{ avMeanGradient: 50 }, ['av.structure', 'other.valves'], '50 mmHg'],
    [{ avaPlanimetry: 0.7 }, ['av.structure', 'other.valves'], '0.70 cm²'],
    [{ arPht: 150 }, ['av.regurgitation', 'other.valves'], '150 msec'],
    [{ tvMeanGradient: 9 }, ['tv.structure', 'other.valves'], '9 mmHg'],
    [{ pvVmax: 4 }, ['pv.structure', 'other.valves'], '4.0 m/s'],
    [{ lvotVmax: 4.5 }, ['lv.outflow'], '81 mmHg'],
    [{ lvedvA4c: 320 }, ['lv.size'], '320 ml'],
    [{ laDiameter: 6 }, ['atria.left'], '6.0 cm'],
    [{ laVolumeBiplane: 150 }, ['atria.left'], '150 ml'],
    [{ aorticRootMMode: 5.5 }, ['aorta.root'], '5.5 cm'],
    [{ rvsp: 80 }, ['rv.pressure'], '80 mmHg'],
    [{ ascendingAorta: 5.5 }, ['aorta.ascending'], '5.5 cm', { subject: { gender: 'NA', age: 60 } }],
    [{ avVmax: 4.5 }, ['valves.aortic', 'anatomy.summary'], '4.5 m/s', CHILD],
  ];
  for (const [numbers, elements, value, setting] of cases) {
    it(`${JSON.stringify(numbers)} is not called normal, and is raised before signing`, () => {
      const draft = draftOf(numbers, setting).calledNormal();
      expect(elements.filter(draft.option)).to.eql([]);
      expect(draft.warnings).to.have.length(1);
      expect(draft.warnings[0]).to.contain(`${value} is abnormal, and the report does not mention it.`);
    });
  }

  it('is not raised once the reader has described it', () => {
    expect(draftOf({ lvotVmax: 4.5 }).choose({ 'lv.outflow': 'obstruction' }).warnings).to.eql([]);
    expect(draftOf({ arPht: 150 }).choose({ 'av.regurgitation': 'severe' }).warnings).to.eql([]);
  });

  it('leaves an atrium alone whose volume has no index', () => {
    const draft = draftOf({ laVolumeBiplane: 80, raVolume: 90 }).calledNormal();
    expect([draft.option('atria.left'), draft.option('atria.right')]).to.eql([null, null]);
    expect(draft.outcome('atria.left').why).to.contain('height and weight');
  });

  it('questions a normal biplane EF beside a poor visual one', () => {
    expect(draftOf({ efBiplane: 60, efVisual: 25 }).warnings.join()).to.match(/“Normal” beside .* 25%/);
  });
});
