import type { PersonNameValue } from '../images/dataset.ts';
import { oneLine } from '../one-line.ts';

export interface NameParts {
  prefix: string | null;
  firstName: string | null;
  middleName: string | null;
  lastName: string | null;
  suffix: string | null;
}

export interface PersonName extends NameParts {
  /** As people read it. */
  name: string;
}

function splitGroup(group = ''): NameParts {
  const [lastName = null, firstName = null, middleName = null, prefix = null, suffix = null] = group
    .split('^')
    .map((part) => oneLine(part).replaceAll(/\s+/g, ' ').slice(0, 64) || null);
  return { prefix, firstName, middleName, lastName, suffix };
}

const join = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' ');
const givenFirst = (parts: NameParts): string => join(parts.firstName, parts.middleName, parts.lastName);
const familyFirst = (parts: NameParts): string => join(parts.lastName, parts.firstName, parts.middleName);

/** A name that is also written in ideographs keeps them, in brackets, so that either spelling can be searched for. */
export function readPersonName(value: PersonNameValue): PersonName | null {
  const alphabetic = splitGroup(value.Alphabetic);
  const native = splitGroup(value.Ideographic || value.Phonetic);
  const [spelt, written] = [givenFirst(alphabetic), familyFirst(native)];
  if (!spelt) return written ? { ...native, name: written } : null;
  return { ...alphabetic, name: (written ? `${spelt} (${written})` : spelt).slice(0, 255) };
}

const squash = (text: string): string => text.normalize('NFKC').toUpperCase().replaceAll(/[\s,]/g, '');

/** Letter case, spacing and a title make no difference. Anything else does, down to an accent or "Jr" against "Sr". */
export function isSameName(known: PersonName, sent: PersonName): boolean {
  if (known.suffix && sent.suffix && squash(known.suffix) !== squash(sent.suffix)) return false;
  if (known.firstName && sent.firstName) return squash(givenFirst(known)) === squash(givenFirst(sent));
  // One side was typed as a single line, in either order.
  const spellings = (person: PersonName): string[] =>
    [person.name, givenFirst(person), familyFirst(person)].map(squash).filter(Boolean);
  return spellings(known).some((spelling) => spellings(sent).includes(spelling));
}
