import { expect } from 'chai';
import { newsOf } from './news.ts';

const DAY_MS = 86_400_000;
const disk = (text: string) => [{ area: 'disk' as const, key: 'disk', text }];
const [nothing, told] = [{}, { disk: '9 GB' }].map((concerns) => ({
  at: 0,
  concerns: concerns as Record<string, string>,
}));

describe('what is mailed', () => {
  it('is a trouble that two looks in a row find, and never a flicker', () => {
    expect(newsOf(nothing, [], disk('9 GB'), 1)).to.equal(undefined);
    expect(newsOf(nothing, disk('9 GB'), [], 1)).to.equal(undefined);
    expect(newsOf(nothing, disk('9 GB'), disk('8 GB'), 1)).to.deep.include({ begun: ['8 GB'], lasting: [], ended: [] });
  });

  it('is the same trouble only once a day, with its latest figures', () => {
    expect(newsOf(told, disk('8 GB'), disk('7 GB'), DAY_MS - 1)).to.equal(undefined);
    expect(newsOf(told, disk('8 GB'), disk('7 GB'), DAY_MS)).to.deep.include({ begun: [], lasting: ['7 GB'] });
  });

  it('is its end, once two looks agree', () => {
    expect(newsOf(told, disk('9 GB'), [], 1)).to.equal(undefined);
    expect(newsOf(told, [], [], 1)).to.deep.include({ ended: ['9 GB'], told: { at: 1, concerns: {} } });
  });
});
