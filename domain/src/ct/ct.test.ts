import { expect } from 'chai';
import * as fc from 'fast-check';
import { datasetOf } from '../images/dataset.ts';
import { readImageFacts } from '../images/image-facts.ts';
import { cut, planesOf, whyNoOtherPlanes } from './planes.ts';
import { mainStack, readingList } from './stacks.ts';
import { greysOf } from './windows.ts';

const SLICE = {
  Modality: ['CS', 'CT'],
  PhotometricInterpretation: ['CS', 'MONOCHROME2'],
  Rows: ['US', 2],
  Columns: ['US', 3],
  ImageOrientationPatient: ['DS', 1, 0, 0, 0, 1, 0],
  PixelSpacing: ['DS', 0.4, 0.5],
  RescaleIntercept: ['DS', -1024],
};

const file = (studyFileId, position, elements = {}) => ({
  studyFileId,
  seriesInstanceUid: '1',
  seriesDescription: 'Heart',
  problem: null,
  ...readImageFacts(datasetOf({ ...SLICE, ImagePositionPatient: ['DS', ...position], ...elements })),
});
const axial = (heights) => heights.map((height, index) => file(`${index}`, [0, 0, height]));
const idsOf = (stack) => stack.slices.map((slice) => slice.studyFileId).join('');
const EVEN = [0, 3, 6, 9, 12, 15, 18, 21, 24];

describe('a CT series', () => {
  it('runs from head to feet, however it was numbered or the patient lay', async () => {
    const cosines = fc.constantFrom([1, 0, 0, 0, 1, 0], [-1, 0, 0, 0, 1, 0], [-1, 0, 0, 0, -1, 0]);
    await fc.assert(
      fc.property(fc.uniqueArray(fc.integer({ min: -900, max: 900 }), { minLength: 1 }), cosines, (heights, lie) => {
        const files = heights.map((z) => file(`${z}`, [0, 0, z], { ImageOrientationPatient: ['DS', ...lie] }));
        const [stack] = readingList(files);
        expect(stack.slices.map(({ position }) => position[2])).to.eql(heights.toSorted((a, b) => b - a));
      }),
      { seed: 7 },
    );
  });

  it('leaves scouts, uncalibrated pictures and damaged files as items of their own, and opens on the slices', () => {
    const items = readingList([
      file('scout', [0, 0, 0], { ImageType: ['CS', 'ORIGINAL', 'PRIMARY', 'LOCALIZER'] }),
      ...axial([0, 1, 2]),
      { ...file('damaged', [0, 0, 3]), problem: 'Cut short' },
      file('doses', [0, 0, 4], { PixelSpacing: ['DS'] }),
    ]);
    expect(items.map((item) => `${item.studyFileId} ${item.frameCount}`)).to.eql([
      'scout 1',
      '0 3',
      'damaged 1',
      'doses 1',
    ]);
    expect(mainStack(items)).to.equal(items[1]);
  });

  it('never mixes the phases of the beat', () => {
    expect(readingList(axial([0, 1, 2, 0, 1, 2])).map(idsOf)).to.eql(['210', '543']);
    expect(readingList(axial([0, 0, 1, 1])).map(idsOf)).to.eql(['20', '31']);
    const at = (id, height, phase) => file(id, [0, 0, height], { NominalPercentageOfCardiacPhase: ['FL', phase] });
    const phases = readingList([at('a', 0, 40), at('b', 0, 75), at('c', 1, 75)]);
    expect(phases.map((stack) => `${stack.seriesDescription} ${idsOf(stack)}`)).to.eql([
      'Heart · 40% a',
      'Heart · 75% cb',
    ]);
  });

  it('may come as the frames of one enhanced file', () => {
    const frameAt = (z) =>
      datasetOf({ PlanePositionSequence: ['SQ', datasetOf({ ImagePositionPatient: ['DS', 0, 0, z] })] });
    const frames = { NumberOfFrames: ['IS', 3], PerFrameFunctionalGroupsSequence: ['SQ', ...[5, 7, 6].map(frameAt)] };
    expect(readingList([file('a', [], frames)])[0].slices.map(({ frame }) => frame)).to.eql([2, 3, 1]);
  });

  it('is in Hounsfield units unless it says otherwise', () => {
    expect(file('a', [0, 0, 0]).slice.isHounsfield).to.equal(true);
    expect(file('a', [0, 0, 0], { RescaleType: ['LO', 'MGML'] }).slice.isHounsfield).to.equal(false);
  });

  it('is cut into coronal and sagittal pictures with the head up and true spacing', () => {
    const planes = planesOf(readingList(axial([0, 3]))[0]);
    expect(planes.map(({ name, edges, spacing }) => [name, edges.left, edges.top, ...spacing])).to.eql([
      ['Axial', 'R', 'A', 0.5, 0.4],
      ['Coronal', 'R', 'H', 0.5, 3],
      ['Sagittal', 'A', 'H', 0.4, 3],
    ]);
    const slices = [Int16Array.of(1, 2, 3, 4, 5, 6), Int16Array.of(11, 12, 13, 14, 15, 16)];
    expect([...cut(slices, planes[1], 1)]).to.eql([4, 5, 6, 14, 15, 16]);
    expect([...cut(slices, planes[2], 2)]).to.eql([3, 6, 13, 16]);
  });

  it('shades values by the window of DICOM PS3.3 C.11.2.1.2.1', () => {
    const values = Int16Array.of(-1000, -160, 0, 239, 3000);
    // ((0 - 39.5) / 399 + 0.5) * 255 is 102.3.
    expect([...greysOf(values, { level: 40, width: 400 })]).to.eql([0, 0, 102, 255, 255]);
    expect([...greysOf(Int16Array.of(129, 130), { level: 130, width: 2 })]).to.eql([0, 255]);
  });

  it('gives no other planes across a missing slice or a tilt, and says why', () => {
    const why = (files) => whyNoOtherPlanes(readingList(files)[0]);
    expect(why(axial(EVEN))).to.equal(null);
    for (const missing of [1, 4, 7]) expect(why(axial(EVEN.toSpliced(missing, 1)))).to.match(/missing/);
    expect(why(EVEN.map((z) => file(`${z}`, [0, z / 10, z])))).to.match(/tilted/);
  });
});
