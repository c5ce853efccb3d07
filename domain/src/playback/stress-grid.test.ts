import { expect } from 'chai';
import type { Clip, StressTags } from '../images/clip.ts';
import { capturesAt, hasStagesToCompare, stressGrid } from './stress-grid.ts';

const UNTAGGED = {
  stageNumber: null,
  stageName: null,
  stageCount: null,
  viewNumber: null,
  viewName: null,
  viewCount: null,
};
const clip = (stress: Partial<StressTags> = {}) => ({ stress: { ...UNTAGGED, ...stress } }) as Clip;
const names = (labels: { name: string }[]) => labels.map(({ name }) => name);

describe('the stages and views of a stress study', () => {
  it('take names and counts from the DICOM tags first', () => {
    const tags = {
      stageNumber: 2,
      stageName: 'POST-EXERCISE',
      stageCount: 2,
      viewNumber: 2,
      viewName: 'A4C',
      viewCount: 3,
    };
    const grid = stressGrid([clip(tags)], ['Rest', 'Low Dose', 'Peak', 'Recovery']);
    expect(names(grid.stages)).to.deep.equal(['Stage 1', 'POST-EXERCISE']);
    expect(names(grid.views)).to.deep.equal(['View 1', 'A4C', 'View 3']);
  });

  it('then from the site’s labels', () => {
    const grid = stressGrid([clip({ stageNumber: 2, viewNumber: 1 })], ['Rest', 'Bike', 'After']);
    expect(names(grid.stages)).to.deep.equal(['Rest', 'Bike', 'After']);
  });

  it('then from the defaults: four stages and six views', () => {
    const grid = stressGrid([clip()], []);
    expect(names(grid.stages)).to.deep.equal(['Baseline', 'Peak', 'Post', 'Recovery']);
    expect(grid.views.map(({ number }) => number)).to.deep.equal([1, 2, 3, 4, 5, 6]);
    expect(grid.placed).to.deep.equal([]);
  });

  it('never borrow names from a protocol with another number of stages', () => {
    const grid = stressGrid([clip({ stageNumber: 3, viewNumber: 1 })], ['Rest', 'Post']);
    expect(names(grid.stages)).to.deep.equal(['Stage 1', 'Stage 2', 'Stage 3']);
  });

  it('do not believe a count of twenty views', () => {
    expect(stressGrid([clip({ stageNumber: 1, viewNumber: 1, viewCount: 20 })], []).views).to.have.length(6);
  });

  it('follow a cart that counts from 0', () => {
    const grid = stressGrid(
      [0, 1].map((stageNumber) => clip({ stageNumber, viewNumber: 0 })),
      ['Rest', 'Post'],
    );
    expect(grid.placed.map(({ stage, view }) => `${stage.name} ${view.name}`)).to.deep.equal([
      'Rest View 1',
      'Post View 1',
    ]);
  });

  it('number names that come without numbers in order of acquisition', () => {
    const grid = stressGrid(
      ['Base', 'Max', 'Base'].map((stageName) => clip({ stageName, viewName: 'A2C' })),
      ['Rest', 'Post'],
    );
    expect(grid.placed.map(({ stage, view }) => [stage.number, view.number])).to.deep.equal([
      [1, 1],
      [2, 1],
      [1, 1],
    ]);
    expect(hasStagesToCompare(grid)).to.equal(true);
  });

  it('keep several captures of one view in order, and leave out a clip that has only a stage', () => {
    const clips = [
      clip({ stageNumber: 1, viewNumber: 1 }),
      clip({ stageNumber: 1 }),
      clip({ stageNumber: 1, viewNumber: 1 }),
    ];
    const grid = stressGrid(clips, []);
    expect(capturesAt(grid, grid.stages[0]!, grid.views[0]!)).to.have.ordered.members([clips[0], clips[2]]);
    expect(hasStagesToCompare(grid)).to.equal(false);
  });
});
