import { expect } from 'chai';
import * as fc from 'fast-check';
import { discVolume } from '../measurements/discs.ts';
import type { ViewerTool } from '../measurements/entry.ts';
import type { UltrasoundRegion } from '../images/clip.ts';
import type { ImagePoint } from './drawing.ts';
import { assignedLines, labelLines, readingsFrom } from './drawn-readings.ts';
import { measure, VIEWER_TOOLS, type Measured } from './tools.ts';

const unreferenced = { referenceX: null, referenceY: null, referenceValueX: null, referenceValueY: null };
// prettier-ignore
const picture: UltrasoundRegion = {
  ...unreferenced, spatialFormat: 1, dataType: 1, flags: 0, unitsX: 3, unitsY: 3, deltaX: 0.05, deltaY: 0.05,
  minX: 0, minY: 0, maxX: 799, maxY: 260,
};
// The baseline is row 430.
// prettier-ignore
const spectrum: UltrasoundRegion = {
  ...picture, spatialFormat: 3, dataType: 4, unitsX: 4, unitsY: 7, deltaX: 0.002, deltaY: -1.5,
  minY: 268, maxY: 699, referenceY: 162,
};
const mMode = { ...spectrum, spatialFormat: 2, dataType: 1, unitsY: 3, deltaY: 0.04 };

const attempt = (tool: ViewerTool, points: number[][], regions = [picture, spectrum]) =>
  measure({ columns: 800, rows: 700, regions }, { tool, points: points as ImagePoint[] });
const measured = (...call: Parameters<typeof attempt>) => {
  const result = attempt(...call);
  if ('problem' in result) throw new Error(result.problem);
  return result;
};
const refusal = (...call: Parameters<typeof attempt>) => (attempt(...call) as { problem?: string }).problem;
const sampled = (count: number, at: (share: number) => number[]) =>
  Array.from({ length: count + 1 }, (_, index) => at(index / count));

/** A half sine of 4 m/s over 0.3 s, away from the probe. */
const jet = (share: number) => [100 + share * 150, 430 + (400 / 1.5) * Math.sin(Math.PI * share)];
/** Half an ellipse, 8 cm long, standing on its widest diameter and turned about the middle of that. */
const dome = (widthCm: number, turn = 0) =>
  sampled(200, (share) => {
    const [x, y] = [widthCm * 10 * Math.cos(Math.PI * share), -160 * Math.sin(Math.PI * share)];
    return [400 + x * Math.cos(turn) - y * Math.sin(turn), 200 + x * Math.sin(turn) + y * Math.cos(turn)];
  });

// prettier-ignore
describe('calibration', () => {
  const line = [[100, 100], [160, 180]];

  it('takes the region that holds the points, not the first', () => {
    const frame = { ...picture, spatialFormat: 0, unitsX: 0, unitsY: 0, deltaX: 1, deltaY: 1, maxY: 699 };
    expect(measured('distance', line, [frame, spectrum, picture]).values.distance).to.be.closeTo(5, 1e-9);
    expect(measured('velocity', [[300, 630]]).values.velocity).to.be.closeTo(3, 1e-9);
  });

  it('gives each of two pictures its own scale, and nothing across them even at one scale', () => {
    const [left, right] = [{ ...picture, maxX: 399 }, { ...picture, minX: 400 }];
    const deeper = { ...right, deltaX: 0.1, deltaY: 0.1 };
    expect(measured('distance', [[500, 10], [500, 110]], [left, deeper]).values.distance).to.be.closeTo(10, 1e-9);
    expect(refusal('distance', [[300, 10], [500, 10]], [left, right])).to.contain('crosses');
  });

  it('lets a line leave a colour box, but not a magnified inset', () => {
    const box = { ...picture, dataType: 2, minX: 90, maxX: 120, minY: 90, maxY: 120 };
    expect(measured('distance', line, [box, picture]).values.distance).to.be.closeTo(5, 1e-9);
    expect(refusal('distance', line, [picture, { ...box, deltaX: 0.01, deltaY: 0.01 }])).to.contain('crosses');
  });

  it('measures no distance on a strip that lies over a low-priority picture', () => {
    const behind = { ...picture, flags: 1, maxY: 699 };
    expect(refusal('distance', [[100, 400], [100, 500]], [behind, spectrum])).to.contain('2D picture');
  });

  it('is positive and the same both ways with negative and unequal steps', () => {
    const odd = { ...picture, deltaX: -0.1, deltaY: 0.05 };
    for (const points of [line, line.toReversed()]) {
      expect(measured('distance', points, [odd]).values.distance).to.be.closeTo(Math.hypot(6, 4), 1e-9);
    }
  });

  it('allows a one-pixel overhang, and distrusts every region of a shrunken image', () => {
    expect(refusal('distance', line, [{ ...picture, maxX: 800 }])).to.equal(undefined);
    expect(refusal('distance', line, [picture, { ...spectrum, maxY: 900 }])).to.contain('resized');
  });

  it('gives the reason where there is no calibration', () => {
    expect(refusal('distance', line, [])).to.contain('no calibration');
    expect(refusal('distance', line, [{ ...picture, deltaX: 0 }])).to.contain('no calibration');
    expect(refusal('distance', [[100, 100], [100, 264]])).to.contain('outside');
    expect(refusal('velocity', [[300, 630]], [picture, { ...spectrum, unitsY: 5 }])).to.contain('no usable');
  });

  it('needs a baseline for a velocity but not for a time, and counts from a reference that is not zero', () => {
    const adrift = [{ ...spectrum, referenceY: null }];
    expect(refusal('velocity', [[300, 630]], adrift)).to.contain('baseline');
    expect(measured('time', [[300, 630], [200, 500]], adrift).values.time).to.be.closeTo(200, 1e-9);
    const shifted = [{ ...spectrum, referenceValueY: 100 }];
    expect(measured('velocity', [[300, 630]], shifted).values.velocity).to.be.closeTo(2, 1e-9);
  });
});

// prettier-ignore
describe('measuring tools', () => {
  it('gives an area in either direction, and none for a figure of eight', () => {
    const box = [[0, 0], [100, 0], [100, 40], [0, 40]];
    for (const outline of [box, box.toReversed()]) expect(measured('area', outline).values.area).to.be.closeTo(10, 1e-9);
    expect(refusal('area', [[0, 0], [100, 40], [100, 0], [0, 30]])).to.contain('crosses itself');
  });

  it('stacks discs along the chamber’s own axis, however it lies', async () => {
    // Half a spheroid is 2/3 π r² L = 104.72 ml, and with widths of 5 and 4.5 cm 94.25 ml.
    await fc.assert(
      fc.property(fc.double({ min: -1.2, max: 1.2, noNaN: true }), (turn) => {
        const [wide, narrow] = [measured('volume', dome(5, turn)), measured('volume', dome(4.5).toReversed())];
        expect(wide.values.longAxis).to.be.closeTo(8, 1e-6);
        expect(wide.values.volume).to.be.closeTo(104.72, 0.1);
        expect(discVolume(wide.discs!, narrow.discs)).to.be.closeTo(94.25, 0.1);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('refuses a volume whose trace shows no valve ring', () => {
    expect(refusal('volume', [...dome(5), dome(5)[0]!])).to.contain('ring');
  });

  it('integrates a jet, and averages the gradient, not the velocity', () => {
    const even = sampled(300, jet);
    const uneven = sampled(300, (share) => jet(share ** 2));
    const withSlip = [...even.slice(0, 100), ...even.slice(90, 99).toReversed(), ...even.slice(91)];
    for (const trace of [even, even.toReversed(), uneven, withSlip]) {
      const { values } = measured('vti', trace);
      expect(values.vti).to.be.closeTo(76.39, 0.02);
      expect(values.meanGradient).to.be.closeTo(32, 0.02);
      expect(values.gradient).to.be.closeTo(64, 0.02);
    }
    expect(refusal('vti', [...even, even[0]!])).to.contain('from the start of flow');
  });

  it('is exact on a trace of three points', () => {
    // A triangle of 3 m/s over 0.2 s: VTI = 300 × 0.2 / 2, and the mean gradient is a third of the peak's 36.
    const { values } = measured('vti', [[100, 430], [130, 630], [200, 430]]);
    expect(values.vti).to.be.closeTo(30, 1e-9);
    expect(values.meanGradient).to.be.closeTo(12, 1e-9);
  });

  it('extends a slope to the baseline, from either end and on either side', () => {
    // From 1.5 to 0.75 m/s in 0.1 s: at rest after 200 ms, and at 1.5/√2 after 58.6 ms.
    for (const line of [[[100, 330], [150, 380]], [[150, 480], [100, 530]]]) {
      const { values } = measured('slope', line);
      expect(values.decelerationTime).to.be.closeTo(200, 1e-6);
      expect(values.pressureHalfTime).to.be.closeTo(58.58, 0.01);
      expect(values.slope).to.be.closeTo(7.5, 1e-6);
    }
    expect(refusal('slope', [[100, 380], [150, 330]])).to.contain('slows');
    expect(refusal('slope', [[100, 380], [150, 380]])).to.contain('slows');
  });

  it('takes only depth from an M-mode distance, and only time from a time', () => {
    const slanted = [[100, 300], [130, 420]];
    expect(measured('mModeDistance', slanted, [mMode]).values.distance).to.be.closeTo(4.8, 1e-9);
    expect(measured('time', slanted, [mMode]).values.time).to.be.closeTo(60, 1e-9);
    expect(refusal('distance', slanted, [mMode])).to.contain('2D picture');
  });

  it('answers any drawing with finite magnitudes or a reason', async () => {
    const point = fc.tuple(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 0, max: 3 }));
    await fc.assert(
      fc.property(fc.constantFrom(...VIEWER_TOOLS), fc.array(point, { maxLength: 5 }), fc.constantFrom(10, 428), (tool, points, top) => {
        const result = attempt(tool, points.map(([x, y]) => [x, y + top]));
        return 'problem' in result || Object.values(result.values).every((value) => value >= 0 && value < Infinity);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

// prettier-ignore
describe('a drawing’s readings and label', () => {
  const names = (...call: Parameters<typeof readingsFrom>) =>
    (readingsFrom(...call) as { name: string; value: number }[]).map(({ name, value }) => [name, Math.round(value)]);
  const trace = (): Measured => measured('vti', sampled(300, jet));

  it('gives the peak and the mean gradient with a VTI', () => {
    expect(names('avVti', 'vti', trace())).to.eql([['avVti', 76], ['avVmax', 4], ['avMeanGradient', 32]]);
    expect(labelLines(trace())).to.eql(['VTI 76.4 cm', 'Mean 32.0 mmHg', 'Vmax 4.00 m/s', 'Peak 64.0 mmHg']);
  });

  it('takes from a slope what the measurement asks for', () => {
    const slope = measured('slope', [[100, 330], [150, 380]]);
    expect(names('mvDecelerationTime', 'slope', slope)).to.eql([['mvDecelerationTime', 200]]);
    expect(names('mvPht', 'slope', slope)).to.eql([['mvPht', 59]]);
    expect(assignedLines('mvDecelerationTime', 'slope', slope)).to.eql(['200 msec']);
  });

  it('refuses a measurement that the tool does not take', () => {
    expect(readingsFrom('lvidd', 'vti', trace())).to.have.property('problem').that.contains('VTI tool');
  });

  it('labels a tissue velocity in cm/s, with no gradient', () => {
    expect(labelLines(measured('velocity', [[100, 436]]))).to.eql(['Vmax 9.0 cm/s']);
  });
});
