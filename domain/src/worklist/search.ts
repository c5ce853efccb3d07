import { monthNumber, MONTHS, parseDate } from '../dates.ts';
import { MOST_SEARCH_WORDS } from '../entities/model/typed-search.ts';

/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' };
const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

/** Most names and numbers are one such word, and the lists' index reads millions of them as the server starts. */
const ONE_PLAIN_WORD = /^[A-Za-z\d]+$/;

/** The runs of letters and digits in a text, without case or accents. */
export function plainWords(text: string): string[] {
  if (ONE_PLAIN_WORD.test(text)) return [text.toLowerCase()];
  const lower = text.normalize('NFKD').toLowerCase();
  const plain = lower.replaceAll(/[\p{M}ʼßæœøłđðþı]/gu, (letter) => PLAIN[letter] ?? '');
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function spellingsOf(text: string): string[] {
  if (ONE_PLAIN_WORD.test(text)) return [text];
  return [text, text.normalize('NFC').replaceAll(/[äöüøå]/gi, (letter) => SPELT_OUT[letter.toLowerCase()] ?? '')];
}

/** What a search looks in: each word after a space. `O'Müller` gives ` o muller omuller mueller omueller`. */
export function searchableText(...texts: (string | null | undefined)[]): string {
  const words = new Set(['']);
  for (const text of texts) {
    for (const spelling of text ? spellingsOf(text) : []) {
      const parts = plainWords(spelling);
      for (const word of parts) words.add(word);
      if (parts.length > 1) words.add(parts.join(''));
    }
  }
  return [...words].join(' ');
}

/** One thing that a row must have: this text, or one of these birth dates. */
export interface SearchTerm {
  text: string;
  dates: string[];
}

const MONTH = `(?:${MONTHS.join('|').toLowerCase()})[a-z]*`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:\d{4}|\d\d)`;
const GAP = '[\\s/.,-]{1,3}';
const DATE_FORMS = [
  `${DAY}${GAP}\\d{1,2}${GAP}${YEAR}`,
  `${DAY}(?:${GAP})?${MONTH}(?:${GAP})?${YEAR}`,
  `${MONTH}${GAP}${DAY}${GAP}${YEAR}`,
  `\\d{4}${GAP}\\d{1,2}${GAP}\\d{1,2}`,
  String.raw`\d{8}|\d{6}`,
];
const TERM = new RegExp(`(${DATE_FORMS.join('|')})(?![^\\s,^])|[^\\s,^]+`, 'g');

/** A two-digit year may be of either century. */
function realDates(day = '', month = '', year = ''): string[] {
  const years = year.length === 2 ? [`19${year}`, `20${year}`] : [year];
  return years.flatMap((each) => parseDate(`${day}/${month}/${each}`) ?? []);
}

/** Day first or year first. Month first only where it is named, or where the day cannot be first. */
function datesIn(phrase: string): string[] {
  const named = new RegExp(MONTH).exec(phrase)?.[0];
  const [a = '', b, c] = phrase.match(/\d+/g) ?? [];
  if (named) return realDates(a, String(monthNumber(named)), b);
  if (b === undefined) {
    const dayFirst = realDates(a.slice(0, 2), a.slice(2, 4), a.slice(4));
    return a.length === 8 ? [...dayFirst, ...realDates(a.slice(6), a.slice(4, 6), a.slice(0, 4))] : dayFirst;
  }
  if (a.length === 4) return realDates(c, b, a);
  return Number(b) > 12 ? realDates(b, a, c) : realDates(a, b, c);
}

/** One or two Latin letters or digits would match nearly everyone, so they must begin a word. */
const anchored = (word: string): string => (/^[a-z\d]{1,2}$/.test(word) ? ` ${word}` : word);

export function searchTerms(search: string): SearchTerm[] {
  const typed = search.normalize('NFKC').toLowerCase();
  const terms = [...typed.matchAll(TERM)]
    .map(([whole, date]) => ({ text: anchored(plainWords(whole).join('')), dates: date ? datesIn(date) : [] }))
    .filter(({ text }) => text);
  // Signs alone are in nobody's name.
  if (terms.length === 0 && typed.trim()) return [{ text: typed.trim(), dates: [] }];
  return terms.slice(0, MOST_SEARCH_WORDS);
}
