import { expect } from 'chai';
import * as fc from 'fast-check';
import { inAcquisitionOrder } from './acquisition-order.ts';
import { datasetOf } from './dataset.ts';
import { readImageFacts } from './image-facts.ts';
import { suggestMasks } from './masks.ts';

const factsOf = (elements) => readImageFacts(datasetOf({ Rows: ['US', 600], Columns: ['US', 800], ...elements }));
const region = (format: number, [minX, minY, maxX, maxY]: number[], [deltaX, deltaY] = [0.05, 0.05], unitsX = 3) =>
  datasetOf({
    RegionSpatialFormat: ['US', format],
    RegionLocationMinX0: ['UL', minX],
    RegionLocationMinY0: ['UL', minY],
    RegionLocationMaxX1: ['UL', maxX],
    RegionLocationMaxY1: ['UL', maxY],
    PhysicalUnitsXDirection: ['US', unitsX],
    PhysicalUnitsYDirection: ['US', 3],
    PhysicalDeltaX: ['FD', deltaX],
    PhysicalDeltaY: ['FD', deltaY],
  });

describe('a loop’s timing', () => {
  const durations = (elements) => factsOf({ NumberOfFrames: ['IS', 3], ...elements }).frameDurationsMs;
  const both = { FrameTime: ['DS', 20], FrameTimeVector: ['DS', 0, 30, 50] };

  it('follows the attribute that is pointed to, then the other, then the rates', () => {
    expect(durations({ ...both, FrameIncrementPointer: ['AT', '00181063'] })).to.eql([20, 20, 20]);
    expect(durations({ ...both, FrameIncrementPointer: ['AT', '00181065'] })).to.eql([30, 50, 40]);
    expect(durations({ FrameTimeVector: ['DS', 25, 30, 50], FrameIncrementPointer: ['AT', '00181063'] })).to.eql([
      30, 50, 25,
    ]);
    expect(durations({ FrameTime: ['DS', 20], FrameTimeVector: ['DS', 0, 0, 0] })).to.eql([20, 20, 20]);
    expect(durations({ FrameTime: ['DS', 0], CineRate: ['IS', 125], RecommendedDisplayFrameRate: ['IS', 25] })).to.eql([
      8, 8, 8,
    ]);
    expect(durations({ RecommendedDisplayFrameRate: ['IS', 25] })).to.eql([40, 40, 40]);
  });

  it('is always one time for each frame, and longer than nothing', async () => {
    await fc.assert(
      fc.property(fc.array(fc.integer({ min: -5, max: 60 }), { maxLength: 5 }), (gaps) => {
        const times = durations({ FrameTimeVector: ['DS', ...gaps] });
        return times.length === 3 && Math.min(...times) >= 0 && Math.max(...times) > 0;
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('a pixel’s shape', () => {
  it('comes from a 2D region before the image’s own ratio, and never from a trace', () => {
    const aspect = (...regions) =>
      factsOf({ PixelAspectRatio: ['IS', 4, 3], SequenceOfUltrasoundRegions: ['SQ', ...regions] }).pixelAspect;
    const mMode = region(2, [0, 0, 9, 9], [0.01, 0.04], 4);
    expect(aspect(mMode, region(1, [0, 0, 9, 9], [-0.05, 0.025]))).to.equal(0.5);
    expect(aspect(mMode, region(1, [0, 0, 9, 9], [0, 0]))).to.equal(4 / 3);
    expect(factsOf({}).pixelAspect).to.equal(1);
  });
});

describe('acquisition order', () => {
  const file = (name: string, seriesNumber, instanceId, contentTime = null, modality = 'US') => ({
    name,
    seriesNumber,
    instanceId,
    contentTime,
    modality,
    seriesInstanceUid: `${seriesNumber}`,
  });
  const order = (...files) =>
    inAcquisitionOrder(files)
      .map(({ name }) => name)
      .join('');

  it('goes by numbers where there are no times, and by arrival where those are equal or missing', () => {
    expect(
      order(
        file('c', 1, 10),
        file('f', 2, 1),
        file('d', 1, null),
        file('a', 1, 1),
        file('e', 1, null),
        file('b', 1, 2),
      ),
    ).to.equal('abcdef');
  });

  it('goes by time across series, and keeps an untimed file behind its neighbour', () => {
    expect(
      order(file('d', 1, 3, '10:30'), file('b', 1, 2), file('c', 2, 1, '10:20'), file('a', 1, 1, '10:10')),
    ).to.equal('abcd');
  });

  it('keeps the slices of each CT series together', () => {
    const slices = [
      file('d', 3, 2, '10:02', 'CT'),
      file('a', 2, 1, '10:01', 'CT'),
      file('c', 3, 1, '10:01', 'CT'),
      file('b', 2, 2, '10:02', 'CT'),
    ];
    expect(order(...slices)).to.equal('abcd');
  });
});

describe('the masks suggested for an export', () => {
  const masksFor = (...regions) =>
    suggestMasks(factsOf({ SequenceOfUltrasoundRegions: ['SQ', ...regions] })).map(Object.values);

  it('cover everything around the picture and its traces', () => {
    expect(
      masksFor(region(1, [100, 80, 699, 499]), region(4, [50, 500, 649, 559]), region(0, [0, 0, 799, 599])),
    ).to.eql([
      [0, 0, 800, 80],
      [0, 80, 50, 480],
      [700, 80, 100, 480],
      [0, 560, 800, 40],
    ]);
  });

  it('cover the banner even where a region claims the whole screen, or none fits the image', () => {
    expect(masksFor(region(3, [0, 0, 799, 599]))).to.eql([[0, 0, 800, 60]]);
    expect(masksFor(region(1, [200, 20, 1500, 900]))).to.eql([
      [0, 0, 800, 84],
      [0, 84, 144, 480],
      [656, 84, 144, 480],
      [0, 564, 800, 36],
    ]);
  });
});
