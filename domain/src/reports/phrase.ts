/** A stretch of a sentence that is worded again whenever the numbers change. */
interface LivePiece {
  wording: string;
  output: Piece[];
}
export type Piece = string | LivePiece;

/** Text that a person may edit freely, while the numbers they leave alone still follow the measurements. */
export interface Phrase {
  sentence: string;
  /** What `sentence` was made of. Where the two differ, a person has typed. */
  output?: Piece[];
  edited?: boolean;
}

/** A placeholder's text, or null while it has no value. */
export type Lookup = (name: string) => string | null;

const PLACEHOLDER = /((?<![{$])\{[A-Za-z][\w.]*\})/;
const GROUP = /( ?\[[^[\]]*\])/;

export function textOf(pieces: readonly Piece[]): string {
  return pieces.map((piece) => (typeof piece === 'string' ? piece : textOf(piece.output))).join('');
}

export function wordingOf({ sentence, output }: Phrase): string {
  return output?.map((piece) => (typeof piece === 'string' ? piece : piece.wording)).join('') ?? sentence;
}

/** Placeholders without a value, and blanks (`___`) left for the reader. */
export function blanksIn(text: string): string[] {
  return text.match(new RegExp(`${PLACEHOLDER.source}|_{3,}`, 'g')) ?? [];
}

function bindPlaceholders(text: string, lookup: Lookup): Piece[] {
  return text
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 === 0 ? part : { wording: part, output: [lookup(part.slice(1, -1)) ?? part] }))
    .filter((piece) => piece !== '');
}

/** `[EF {ef}; GLS {gls}]` gives ` (EF 60%, GLS -20%)`, leaving out whatever was not measured. */
function bindGroup(wording: string, lookup: Lookup): LivePiece {
  const items = wording
    .trim()
    .slice(1, -1)
    .split('; ')
    .map((item) => bindPlaceholders(item, lookup))
    .filter((item) => blanksIn(textOf(item)).length === 0);
  const listed = items.flatMap((item, index) => [index === 0 ? ' (' : ', ', ...item]);
  return { wording, output: items.length > 0 ? joinText([...listed, ')']) : [] };
}

function bind(wording: string, lookup: Lookup): Piece[] {
  return wording
    .split(GROUP)
    .flatMap((part, index) =>
      index % 2 === 1 && PLACEHOLDER.test(part) ? bindGroup(part, lookup) : bindPlaceholders(part, lookup),
    );
}

function joinText(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') joined[joined.length - 1] = last + piece;
    else joined.push(piece);
  }
  return joined;
}

/** The pieces between two offsets. A live piece that is cut gives up its outermost layer only. */
function slice(pieces: readonly Piece[], from: number, to: number): Piece[] {
  let end = 0;
  return pieces.flatMap((piece) => {
    const start = end;
    end += textOf([piece]).length;
    if (end <= from || start >= to) return [];
    if (start >= from && end <= to) return [piece];
    const [cutFrom, cutTo] = [Math.max(from - start, 0), to - start];
    return typeof piece === 'string' ? [piece.slice(cutFrom, cutTo)] : slice(piece.output, cutFrom, cutTo);
  });
}

function applyEdit(pieces: readonly Piece[], typed: string): Piece[] {
  const before = textOf(pieces);
  const shortest = Math.min(before.length, typed.length);
  let head = 0;
  while (head < shortest && before[head] === typed[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === typed.at(-1 - tail)) tail++;
  const inserted = typed.slice(head, typed.length - tail);
  return joinText([...slice(pieces, 0, head), inserted, ...slice(pieces, before.length - tail, before.length)]);
}

export function phraseOf(output: Piece[], edited: boolean): Required<Phrase> {
  return { sentence: textOf(output), output, edited };
}

export function word(wording: string, lookup: Lookup): Required<Phrase> {
  return phraseOf(joinText(bind(wording, lookup)), false);
}

/** Takes in what a person typed, then brings the numbers up to date. */
export function settle({ sentence, output = [], edited = false }: Phrase, lookup: Lookup): Required<Phrase> {
  const typed = sentence !== textOf(output);
  const pieces = (typed ? applyEdit(output, sentence) : output).flatMap((piece) =>
    typeof piece === 'string' ? bindPlaceholders(piece, lookup) : bind(piece.wording, lookup),
  );
  return phraseOf(pieces, edited || typed);
}
