import { mean } from 'es-toolkit/math';
import type { MeasurementKey } from './catalogue.ts';
import { discVolume, type Discs } from './discs.ts';
import { roundTo } from './rounding.ts';
import { isChild, type Subject } from './subject.ts';
import type { Unit } from './units.ts';

interface FormulaContext {
  subject: Subject;
  /** The traces behind a volume's value. */
  tracesOf: (key: MeasurementKey) => Discs[];
}

/** Keys are plain strings here because the catalogue's own type is built from this file; `formula` checks them. */
export interface Formula {
  description: string;
  /** Each input, with the unit that the formula needs it in. */
  inputs: Readonly<Record<string, Unit>>;
  /** Takes the inputs in their order and gives the result in its entry's unit, or nothing where it does not apply. */
  compute: (context: FormulaContext, ...inputs: number[]) => number | undefined;
}

type Inputs = Partial<Record<MeasurementKey, Unit>>;

const inContext = (description: string, inputs: Inputs, compute: Formula['compute']): Formula[] => [
  { description, inputs, compute },
];
const formula = (description: string, inputs: Inputs, compute: (...inputs: number[]) => number): Formula[] =>
  inContext(description, inputs, (_context, ...values) => compute(...values));

const teichholzVolume = (diameter: number): number => (7 * diameter ** 3) / (2.4 + diameter);
const percentFall = (from: number, to: number): number => (100 * (from - to)) / from;
const circleArea = (diameter: number): number => Math.PI * (diameter / 2) ** 2;
const bernoulli = (metresPerSecond: number): number => 4 * metresPerSecond ** 2;

const quotient = (description: string, inputs: Inputs): Formula[] => formula(description, inputs, (a, b) => a / b);
const indexed = (key: MeasurementKey, unit: Unit): Formula[] => quotient('Divided by BSA', { [key]: unit, bsa: 'm2' });
const peakGradient = (velocity: MeasurementKey): Formula[] => formula('4 × V²', { [velocity]: 'm/s' }, bernoulli);
const teichholz = (key: MeasurementKey): Formula[] => formula('7D³ / (2.4 + D)', { [key]: 'cm' }, teichholzVolume);
const strokeVolume = (inputs: Inputs): Formula[] => formula('EDV − ESV', inputs, (edv, esv) => edv - esv);
const ejectionFraction = (inputs: Inputs): Formula[] => formula('100 × (EDV − ESV) / EDV', inputs, percentFall);
const shortening = (inputs: Inputs): Formula[] => formula('100 × (LVIDd − LVIDs) / LVIDd', inputs, percentFall);
const wallThickness = (inputs: Inputs): Formula[] => formula('2 × PWTd / LVIDd', inputs, (pw, lv) => (2 * pw) / lv);

const linearMass = (inputs: Inputs): Formula[] =>
  formula(
    '0.8 × 1.04 × ((IVSd + LVIDd + PWTd)³ − LVIDd³) + 0.6',
    inputs,
    (septum, cavity, wall) => 0.8 * 1.04 * ((septum + cavity + wall) ** 3 - cavity ** 3) + 0.6,
  );

const teichholzEf = (inputs: Inputs): Formula[] =>
  formula('100 × (EDV − ESV) / EDV, with volumes by Teichholz', inputs, (diastole, systole) =>
    percentFall(teichholzVolume(diastole), teichholzVolume(systole)),
  );

const biplane = (a4c: MeasurementKey, a2c: MeasurementKey): Formula[] =>
  inContext('Method of discs on the two traces', { [a4c]: 'ml', [a2c]: 'ml' }, ({ tracesOf }) => {
    const volumes = tracesOf(a4c).flatMap((first) => tracesOf(a2c).map((second) => discVolume(first, second)));
    return volumes.length > 0 ? mean(volumes) : undefined;
  });

function pressureFromIvc({ subject }: FormulaContext, diameter: number, collapse: number): number | undefined {
  if (subject.age === null || isChild(subject)) return undefined;
  const dilated = roundTo(diameter, 1) > 2.1;
  if (!dilated && roundTo(collapse, 0) > 50) return 3;
  return dilated && roundTo(collapse, 0) < 50 ? 15 : 8;
}

export const FORMULAS: Partial<Record<MeasurementKey, Formula[]>> = {
  bsa: [
    ...inContext('Haycock: 0.024265 × kg^0.5378 × cm^0.3964', { weight: 'kg', height: 'cm' }, ({ subject }, kg, cm) =>
      isChild(subject) ? 0.024265 * kg ** 0.5378 * cm ** 0.3964 : undefined,
    ),
    ...formula(
      'DuBois: 0.007184 × kg^0.425 × cm^0.725',
      { weight: 'kg', height: 'cm' },
      (kg, cm) => 0.007184 * kg ** 0.425 * cm ** 0.725,
    ),
  ],
  bmi: formula('Weight / height²', { weight: 'kg', height: 'cm' }, (kg, cm) => kg / (cm / 100) ** 2),

  lviddIndexMMode: indexed('lviddMMode', 'cm'),
  lvMassMMode: linearMass({ ivsdMMode: 'cm', lviddMMode: 'cm', pwtdMMode: 'cm' }),
  lvMassIndexMMode: indexed('lvMassMMode', 'g'),
  rwtMMode: wallThickness({ pwtdMMode: 'cm', lviddMMode: 'cm' }),
  fractionalShorteningMMode: shortening({ lviddMMode: 'cm', lvidsMMode: 'cm' }),
  efTeichholzMMode: teichholzEf({ lviddMMode: 'cm', lvidsMMode: 'cm' }),

  lviddIndex: indexed('lvidd', 'cm'),
  lvMass: linearMass({ ivsd: 'cm', lvidd: 'cm', pwtd: 'cm' }),
  lvMassIndex: indexed('lvMass', 'g'),
  rwt: wallThickness({ pwtd: 'cm', lvidd: 'cm' }),
  fractionalShortening: shortening({ lvidd: 'cm', lvids: 'cm' }),
  lvedvTeichholz: teichholz('lvidd'),
  lvesvTeichholz: teichholz('lvids'),
  efTeichholz: teichholzEf({ lvidd: 'cm', lvids: 'cm' }),

  strokeVolumeA4c: strokeVolume({ lvedvA4c: 'ml', lvesvA4c: 'ml' }),
  efA4c: ejectionFraction({ lvedvA4c: 'ml', lvesvA4c: 'ml' }),
  strokeVolumeA2c: strokeVolume({ lvedvA2c: 'ml', lvesvA2c: 'ml' }),
  efA2c: ejectionFraction({ lvedvA2c: 'ml', lvesvA2c: 'ml' }),
  lvedvBiplane: biplane('lvedvA4c', 'lvedvA2c'),
  lvesvBiplane: biplane('lvesvA4c', 'lvesvA2c'),
  lvedvIndex: indexed('lvedvBiplane', 'ml'),
  lvesvIndex: indexed('lvesvBiplane', 'ml'),
  strokeVolumeBiplane: strokeVolume({ lvedvBiplane: 'ml', lvesvBiplane: 'ml' }),
  efBiplane: ejectionFraction({ lvedvBiplane: 'ml', lvesvBiplane: 'ml' }),
  lvedvAreaLength: formula(
    '5/6 × area × length',
    { lvEndocardialArea: 'cm2', lvEndocardialLength: 'cm' },
    (area, length) => (5 / 6) * area * length,
  ),
  lvMassAreaLength: formula(
    '1.05 × (5/6 × epicardial area × length − LVEDV)',
    { lvEpicardialArea: 'cm2', lvEpicardialLength: 'cm', lvedvAreaLength: 'ml' },
    (area, length, cavity) => 1.05 * ((5 / 6) * area * length - cavity),
  ),

  rvFac: formula(
    '100 × (diastolic − systolic) / diastolic',
    { rvAreaDiastole: 'cm2', rvAreaSystole: 'cm2' },
    percentFall,
  ),
  laVolumeBiplane: biplane('laVolumeA4c', 'laVolumeA2c'),
  laVolumeIndex: indexed('laVolumeBiplane', 'ml'),
  laVolumeIndexA4c: indexed('laVolumeA4c', 'ml'),
  laVolumeIndexA2c: indexed('laVolumeA2c', 'ml'),
  raVolumeIndex: indexed('raVolume', 'ml'),
  ivcCollapse: formula('100 × (resting − sniff) / resting', { ivcDiameter: 'cm', ivcDiameterSniff: 'cm' }, percentFall),
  aorticRootIndex: indexed('aorticRoot', 'cm'),
  ascendingAortaIndex: indexed('ascendingAorta', 'cm'),

  lvotPeakGradient: peakGradient('lvotVmax'),
  strokeVolume: formula('LVOT area × VTI', { lvotDiameter: 'cm', lvotVti: 'cm' }, (d, vti) => circleArea(d) * vti),
  strokeVolumeIndex: indexed('strokeVolume', 'ml'),
  cardiacOutput: formula('SV × HR / 1000', { strokeVolume: 'ml', heartRate: 'bpm' }, (sv, hr) => (sv * hr) / 1000),
  cardiacIndex: indexed('cardiacOutput', 'L/min'),
  avPeakGradient: peakGradient('avVmax'),
  avaVti: formula(
    'LVOT area × LVOT VTI / AV VTI',
    { lvotDiameter: 'cm', lvotVti: 'cm', avVti: 'cm' },
    (diameter, lvot, valve) => (circleArea(diameter) * lvot) / valve,
  ),
  avaVtiIndex: indexed('avaVti', 'cm2'),
  avaVmax: formula(
    'LVOT area × LVOT Vmax / AV Vmax',
    { lvotDiameter: 'cm', lvotVmax: 'm/s', avVmax: 'm/s' },
    (diameter, lvot, valve) => (circleArea(diameter) * lvot) / valve,
  ),
  dimensionlessIndex: [
    ...quotient('LVOT VTI / AV VTI', { lvotVti: 'cm', avVti: 'cm' }),
    ...quotient('LVOT Vmax / AV Vmax', { lvotVmax: 'm/s', avVmax: 'm/s' }),
  ],

  eOverA: quotient('E / A', { mvE: 'cm/s', mvA: 'cm/s' }),
  eOverEPrimeSeptal: quotient("E / e'", { mvE: 'cm/s', ePrimeSeptal: 'cm/s' }),
  eOverEPrimeLateral: quotient("E / e'", { mvE: 'cm/s', ePrimeLateral: 'cm/s' }),
  eOverEPrimeAverage: formula(
    "E / mean of the two e'",
    { mvE: 'cm/s', ePrimeSeptal: 'cm/s', ePrimeLateral: 'cm/s' },
    (e, septal, lateral) => e / ((septal + lateral) / 2),
  ),
  mvaPht: formula('220 / PHT', { mvPht: 'msec' }, (pht) => 220 / pht),
  mvaVti: quotient('SV / MV VTI', { strokeVolume: 'ml', mvVti: 'cm' }),
  mrEro: formula(
    '2π × r² × aliasing velocity / MR Vmax',
    { mrPisaRadius: 'cm', mrAliasingVelocity: 'cm/s', mrVmax: 'cm/s' },
    (radius, aliasing, peak) => (2 * Math.PI * radius ** 2 * aliasing) / peak,
  ),
  mrVolume: formula('ERO × MR VTI', { mrEro: 'cm2', mrVti: 'cm' }, (orifice, vti) => orifice * vti),
  pulmonaryVeinSOverD: quotient('S / D', { pulmonaryVeinS: 'cm/s', pulmonaryVeinD: 'cm/s' }),
  aMinusArDuration: formula('A − AR', { mvADuration: 'msec', pulmonaryVeinArDuration: 'msec' }, (a, ar) => a - ar),

  trPeakGradient: peakGradient('trVmax'),
  rap: inContext('3, 8 or 15 by IVC size and collapse', { ivcDiameter: 'cm', ivcCollapse: '%' }, pressureFromIvc),
  rvsp: formula('TR gradient + RAP', { trPeakGradient: 'mmHg', rap: 'mmHg' }, (gradient, rap) => gradient + rap),
  eplar: quotient("TR Vmax / septal E/e'", { trVmax: 'm/s', eOverEPrimeSeptal: '' }),
  pvPeakGradient: peakGradient('pvVmax'),
  paedp: formula('4 × V² + RAP', { prEndDiastolicVelocity: 'm/s', rap: 'mmHg' }, (v, rap) => bernoulli(v) + rap),
};
