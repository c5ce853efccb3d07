/** The catalogue's units, each with its UCUM code. A ratio has the empty unit. */
export const UCUM_CODES = {
  '': '1',
  '%': '%',
  mm: 'mm',
  cm: 'cm',
  cm2: 'cm2',
  m2: 'm2',
  ml: 'ml',
  g: 'g',
  kg: 'kg',
  msec: 'ms',
  'cm/s': 'cm/s',
  'm/s': 'm/s',
  mmHg: 'mm[Hg]',
  bpm: '{H.B.}/min',
  'L/min': 'l/min',
  'cm/m2': 'cm/m2',
  'cm2/m2': 'cm2/m2',
  'ml/m2': 'ml/m2',
  'g/m2': 'g/m2',
  'kg/m2': 'kg/m2',
  'L/min/m2': 'l/min/m2',
};
export type Unit = keyof typeof UCUM_CODES;

/** A size in metres, grams and seconds, and the power of each of the three. */
type Scale = readonly [factor: number, length: number, mass: number, time: number];

const ONE: Scale = [1, 0, 0, 0];
const METRIC_ATOMS: Record<string, Scale> = {
  m: [1, 1, 0, 0],
  g: [1, 0, 1, 0],
  s: [1, 0, 0, 1],
  l: [1e-3, 3, 0, 0],
  L: [1e-3, 3, 0, 0],
  Hz: [1, 0, 0, -1],
  Pa: [1e3, -1, 1, -2],
  bar: [1e8, -1, 1, -2],
  'm[Hg]': [133.322e6, -1, 1, -2],
  'm[H2O]': [9.80665e6, -1, 1, -2],
};
const PREFIXES = { '': 1, k: 1e3, h: 1e2, da: 10, d: 0.1, c: 1e-2, m: 1e-3, u: 1e-6, n: 1e-9 };
const ATOMS = new Map<string, Scale>([
  ...Object.entries(PREFIXES).flatMap(([prefix, multiple]) =>
    Object.entries(METRIC_ATOMS).map(([atom, [factor, ...powers]]): [string, Scale] => [
      prefix + atom,
      [multiple * factor, ...powers],
    ]),
  ),
  ['%', [0.01, 0, 0, 0]],
  ['min', [60, 0, 0, 1]],
  ['bpm', [1 / 60, 0, 0, -1]],
  ['ratio', ONE],
  ['h', [3600, 0, 0, 1]],
  ['[in_i]', [0.0254, 1, 0, 0]],
  ['[ft_i]', [0.3048, 1, 0, 0]],
  ['[lb_av]', [453.59237, 0, 1, 0]],
  ['[oz_av]', [28.349523125, 0, 1, 0]],
]);

/** What people and carts write in place of UCUM, in lower case. */
const SPELLINGS = new Map(
  Object.entries({
    mmhg: 'mm[Hg]',
    kpa: 'kPa',
    msec: 'ms',
    sec: 's',
    cc: 'ml',
    in: '[in_i]',
    ft: '[ft_i]',
    lb: '[lb_av]',
    lbs: '[lb_av]',
  }),
);
const MAX_UNIT_LENGTH = 64;

function times(scale: Scale, [factor, length, mass, time]: Scale, power: number): Scale {
  return [scale[0] * factor ** power, scale[1] + length * power, scale[2] + mass * power, scale[3] + time * power];
}

function termScale(term: string): Scale | undefined {
  if (/^\d*$/.test(term)) return [Number(term || 1), 0, 0, 0];
  const [, symbol = '', power = '1'] = /^(.*?)([+-]?\d)?$/.exec(term) ?? [];
  const lowerCase = symbol.toLowerCase();
  const atom = ATOMS.get(symbol) ?? ATOMS.get(SPELLINGS.get(lowerCase) ?? lowerCase);
  return atom && times(ONE, atom, Number(power));
}

function scaleOf(unit: string): Scale | undefined {
  if (unit.length > MAX_UNIT_LENGTH) return undefined;
  const tokens = unit
    .normalize('NFKC')
    .replaceAll(/\{[^}]*\}|[\s^]/g, '')
    .split(/([./()])/)
    .filter(Boolean);
  let scale = ONE;
  let power = 1;
  const bracketPowers = [1];
  for (const token of tokens) {
    const outer = bracketPowers.at(-1);
    if (outer === undefined) return undefined;
    if (token === '(') bracketPowers.push(power);
    else if (token === ')') bracketPowers.pop();
    else if (token === '.' || token === '/') power = token === '/' ? -outer : outer;
    else {
      const term = termScale(token);
      if (!term) return undefined;
      scale = times(scale, term, power);
    }
  }
  return bracketPowers.length === 1 ? scale : undefined;
}

/** Converts between UCUM units or their everyday spellings. Undefined where either is unknown or they differ in kind. */
export function convert(value: number, from: string, to: string): number | undefined {
  if (from === to) return value;
  const source = scaleOf(from);
  const target = scaleOf(to);
  if (!source || !target) return undefined;
  const [factor, ...powers] = times(source, target, -1);
  if (powers.some((power) => power !== 0) || !(factor > 0 && factor < Infinity)) return undefined;
  // Trimming binary noise keeps 45 mm at exactly 4.5 cm.
  return factor === 1 ? value : Number((value * factor).toPrecision(14));
}

/** Of a unit as a report prints it. */
export const ucumOf = (label: string): string => UCUM_CODES[label.replaceAll('²', '2') as Unit];

export function unitLabel(unit: string): string {
  return unit.replaceAll('m2', 'm²');
}
