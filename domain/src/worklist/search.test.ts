import { expect } from 'chai';
import * as fc from 'fast-check';
import { searchableText, searchTerms } from './search.ts';

const finds = (typed: string, ...texts: string[]) =>
  searchTerms(typed).every(({ text }) => searchableText(...texts).includes(text));

describe('searching the lists', () => {
  it('forgives case, accents, punctuation and order', () => {
    const cases = [
      ['smith john', 'John', 'Smith'],
      ['SMITH, J', 'John', 'Smith'],
      ['o’brien', "O'Brien"],
      ['o brien', "O'Brien"],
      ['Muller', 'Müller'],
      ['Mueller', 'Müller'],
      ['Müller', 'Muller'],
      ['strauss', 'Strauß'],
      ['soren', 'Søren'],
      ['walesa', 'Wałęsa'],
      ['smith-jones', 'Smith Jones'],
      ['li', 'Wu-Li'],
      ['東', '小東'],
      ['12345', 'MRN0012345'],
      ['ＡＢ-100', 'AB100'],
    ];
    for (const [typed, ...texts] of cases) expect(finds(typed, ...texts), typed).to.equal(true);
  });

  it('does not find everyone by two letters, or by a sign', () => {
    expect([finds('li', 'William'), finds('%', 'William'), finds('smith ann', 'John', 'Smith')]).to.deep.equal([
      false,
      false,
      false,
    ]);
  });

  it('reads a birth date as people type it', () => {
    const ways = [
      '2/1/1950',
      '02-01-1950',
      '2.1.1950',
      '2 1 1950',
      '1950-01-02',
      '02011950',
      '19500102',
      '2 Jan 1950',
      '2nd January 1950',
      'Jan 2, 1950',
      '02JAN1950',
    ];
    for (const typed of ways) {
      expect(
        searchTerms(`smith ${typed}`).map(({ dates }) => dates),
        typed,
      ).to.deep.equal([[], ['1950-01-02']]);
    }
    expect(searchTerms('2/1/19')[0].dates).to.deep.equal(['1919-01-02', '2019-01-02']);
    expect(searchTerms('12/25/1980')[0].dates).to.deep.equal(['1980-12-25']);
    expect(searchTerms('31/2/1980')[0].dates).to.deep.equal([]);
  });

  it('finds any one-word name by typing it', async () => {
    const name = fc.stringMatching(/^[a-zA-ZäöüéñßØł]{1,9}(['-][A-Za-z]{1,9})?$/);
    await fc.assert(
      fc.property(name, (typed) => finds(typed, typed)),
      { seed: 6 },
    );
  });
});
