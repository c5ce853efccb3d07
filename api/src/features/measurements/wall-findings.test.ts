import { readCartItems } from '@chordae/domain/measurements/sr/content.ts';
import type { Attributes } from '@chordae/domain/measurements/sr/export.ts';
import { mapItems } from '@chordae/domain/measurements/sr/mapping.ts';
import { wallScoresIn } from '@chordae/domain/measurements/sr/wall-scores.ts';
import { allSegments } from '@chordae/domain/reports/wall-motion.ts';
import { expect } from 'chai';
import { box, cartReport, findings, LV, num, says, wall } from '../../../../test/support/cart-report.ts';
import { draftOf } from '../../../../test/support/report-cases.ts';
import { parseHeader } from '../../adapters/dicom/parse.ts';

const [NORMAL, HYPOKINESIS, AKINESIS, DYSKINESIS] = ['SRT:R-00344', 'SCT:37706002', 'SRT:F-30004', 'SCT:25437005'];
const [BASAL_ANTERIOR, MID_INFERIOR, APICAL_LATERAL] = ['SRT:T-32619', 'SCT:264847005', 'SRT:T-3261C'];
const itemsOf = (...items: Attributes[]) => readCartItems(parseHeader(cartReport(items)).dataset);
const at = (stage: string, ...walls: Attributes[]) =>
  box('DCM:121070', says('LN:18139-6', stage), box('DCM:121070', ...walls));
const plotted = (labels: string[], ...reports: Attributes[][]) =>
  Object.entries(
    wallScoresIn(
      reports.map((each) => itemsOf(...each)),
      labels,
    ),
  ).map(([stage, scores]) => `${stage} ${scores.join('')}`);

describe('wall motion in a cart’s report', () => {
  it('is placed by segment, with scar and aneurysm, whatever the cart’s own scale', () => {
    const looks = (code: string) => says('SRT:G-C504', code);
    const report = [
      wall(BASAL_ANTERIOR, NORMAL),
      wall('SRT:R-10075', 'SRT:R-00370', num('SRT:G-C1E3', 2.5, '1')),
      wall('SCT:396646008', 'DCM:122288'),
      wall(MID_INFERIOR, AKINESIS, looks('DCM:122113')),
      wall('SRT:T-32614', DYSKINESIS, looks('SCT:90539001')),
      wall(APICAL_LATERAL, DYSKINESIS),
    ];
    expect(plotted(['Rest'], report)).to.eql(['Rest 12x------6---5-4']);
    expect(mapItems(itemsOf(...report), []).unused).to.eql([]);
  });

  it('is listed as not used where the segment or the finding is unknown', () => {
    const report = [wall('SRT:T-32602 Apex', `${AKINESIS} Akinesis`), wall(`${MID_INFERIOR} Mid`, '99X:1 Tardy')];
    expect(plotted(['Rest'], report)).to.eql([]);
    const { unused } = mapItems(itemsOf(...report), []);
    expect(unused.map(({ label, context }) => `${label}: ${context}`)).to.eql(['Apex: Akinesis', 'Mid: Tardy']);
  });

  it('keeps stages apart, pairs them only where there is no doubt, and follows the later report', () => {
    const [rest, peak] = [
      at('SRT:F-01604', wall(BASAL_ANTERIOR, NORMAL)),
      at('SRT:F-05028', wall(BASAL_ANTERIOR, AKINESIS)),
    ];
    const stages = (labels: string[], ...reports: Attributes[][]) =>
      plotted(labels, ...reports).map((plot) => plot.replaceAll('-', ''));
    expect(stages(['Baseline', 'Post'], [rest, peak])).to.eql(['Baseline 1', 'Post 3']);
    expect(stages(['Rest', 'Low Dose', 'Peak', 'Recovery'], [peak])).to.eql(['Peak 3']);
    expect(stages(['Rest', 'Post'], [peak, at('99X:1 Exercise', wall(MID_INFERIOR, NORMAL))])).to.eql([
      'Peak 3',
      'Exercise 1',
    ]);
    expect(stages(['Rest', 'Low Dose'], [peak])).to.eql(['Peak 3']);
    expect(stages(['Rest'], [rest], [wall(BASAL_ANTERIOR, HYPOKINESIS)])).to.eql(['Rest 2']);
  });

  it('is questioned where a defect comes without the other segments, which inflates the index', () => {
    const draft = draftOf({}, { cartScores: { Rest: allSegments('-').with(0, '3') } });
    expect(draft.warnings).to.eql([
      'Rest: the cart scored only some segments, and the score index counts those alone.',
    ]);
  });

  it('starts the plot, gives way to the reader, and is raised if its defect is lost', () => {
    const scores = allSegments('1').with(9, '3');
    const draft = draftOf({}, { cartScores: { Rest: scores } }).calledNormal();
    expect(draft.text).to.include('akinesis of the mid inferior segment');
    expect(draft.with({ rwmaPlotData: { Rest: scores.with(9, '2') } }).warnings.join()).not.to.include('cart');
    const overruled = draft.with({ rwmaPlotData: { Rest: allSegments('1') } });
    expect(overruled.text).not.to.include('akinesis');
    expect(overruled.warnings).to.include(
      'Rest: the cart scored akinesis of the mid inferior segment, and the RWMA plot has no defect.',
    );
  });
});

describe('segmental strain in a cart’s report', () => {
  it('is a reading for each segment, with its sign, and never the global strain', () => {
    const strain = (segment: string, value: number) =>
      num('99GEMS:GEU-106-0002', value, '%', says('SRT:G-C0E3', segment));
    const { readings, unused } = mapItems(
      itemsOf(findings(LV, strain(BASAL_ANTERIOR, -20.6), strain(APICAL_LATERAL, 4), strain('99X:1', -18))),
      [],
    );
    expect([...readings].map(([name, [first]]) => `${name} ${first?.value}`)).to.eql([
      'basalAnteriorStrain -20.6',
      'apicalLateralStrain 4',
    ]);
    expect(unused.map(({ value }) => value)).to.eql([-18]);
  });
});
