import { expect } from 'chai';
import { applyEdit, newReading, type Readings } from './edit.ts';
import { keptEdits, sortKept } from './kept-edits.ts';

describe('measurement edits kept over a closed page', () => {
  const empty: Readings = { readings: [], measurementStructure: {} };
  const typed = (name: 'lvidd' | 'tapse', value: number) => newReading({ name, stage: null }, value, false);
  const [lvidd, tapse] = [typed('lvidd', 5), typed('tapse', 2)];
  const kept = keptEdits([lvidd, tapse], empty);

  it('are sent where the measurement is as it was left', () => {
    expect(sortKept(kept, empty).resumed).to.deep.equal([lvidd, tapse]);
  });

  it('are not sent twice', () => {
    const { resumed, overtaken } = sortKept(kept, applyEdit(empty, typed('lvidd', 5)));
    expect([resumed, overtaken]).to.deep.equal([[tapse], undefined]);
  });

  it('never replace a later value', () => {
    const { resumed, overtaken } = sortKept(kept, applyEdit(empty, typed('lvidd', 6.1)));
    expect([resumed, overtaken]).to.deep.equal([[tapse], [lvidd]]);
  });
});
