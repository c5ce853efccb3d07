import { ENTRIES } from '@chordae/domain/measurements/catalogue.ts';
import { deriveValues, findValue } from '@chordae/domain/measurements/derive.ts';
import { MAX_ITEMS, readCartItems, UnreadableReport } from '@chordae/domain/measurements/sr/content.ts';
import { reportContent, type Attributes } from '@chordae/domain/measurements/sr/export.ts';
import { mapItems } from '@chordae/domain/measurements/sr/mapping.ts';
import type { Mapping } from '@chordae/domain/measurements/sr/rules.ts';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { box, cartReport, findings, LV, num, says, SELECTED } from '../../../../test/support/cart-report.ts';
import { MAN, reading } from '../../../../test/support/readings.ts';
import { parseHeader } from '../../adapters/dicom/parse.ts';

const datasetOf = (file: Uint8Array) => parseHeader(file).dataset;

function imported(report: Attributes[] | Uint8Array, mappings: Mapping[] = []) {
  const file = Array.isArray(report) ? cartReport(report) : report;
  const mapped = mapItems(readCartItems(datasetOf(file)), mappings);
  const readings = [...mapped.readings.values()]
    .flat()
    .map(({ name, value, ...rest }) => reading(name, value, { ...rest, source: 'CART' }));
  const { values } = deriveValues(readings, {}, MAN);
  const named = (stage: string | null, key: string) => (stage ? `${key}@${stage}` : key);
  const measured = Object.fromEntries(
    values.filter(({ source }) => source === 'CART').map(({ key, stage, value }) => [named(stage, key), value]),
  );
  return { readings, values, measured, unused: mapped.unused };
}

const MODE = 'SCT:399264008';
const SITE = 'SCT:363698007';

describe('reading a structured report', () => {
  it('inherits modifiers, the nearest winning, in SCT codes as in SRT', () => {
    const { measured } = imported([
      box(
        'LN:59776-5',
        says(SITE, 'SCT:87878005'),
        says(MODE, 'SCT:399155008'),
        box('DCM:125007', num('LN:29436-3', 57, 'mm'), num('LN:29438-9', 3.2, 'cm', says(MODE, 'SCT:399064001'))),
        box('DCM:125007', num('SCT:399027007', 0.021, 'm', says(SITE, 'SCT:13418002'))),
      ),
      findings('SCT:46030003', num('LN:20355-4', -280, 'cm/s', says('SCT:260674002', 'SCT:312004007'))),
    ]);
    expect(measured).to.eql({ lviddMMode: 5.7, lvids: 3.2, lvotDiameter: 2.1, trVmax: 2.8 });
  });

  it('prefers the selected value, then the mean, and counts a repeat of it once', () => {
    const mean = says('DCM:121401', 'SRT:R-00317');
    const lvidd = (...items: [number, ...Attributes[]][]) =>
      imported([findings(LV, ...items.map(([mm, ...marks]) => num('LN:29436-3', mm, 'mm', ...marks)))]);
    expect(lvidd([46], [50, SELECTED], [50], [48, mean]).measured).to.eql({ lvidd: 5 });
    expect(lvidd([46], [50, SELECTED], [50]).readings.map(({ value }) => value)).to.eql([4.6, 5]);
    expect(lvidd([40], [50], [47, mean]).measured).to.eql({ lvidd: 4.7 });
    expect(lvidd([40], [50]).measured).to.eql({ lvidd: 4.5 });
  });

  it('keeps stress stages apart, with rest as no stage', () => {
    const at = (stage: string, velocity: number) =>
      findings('SRT:T-35400', says('LN:18139-6', stage), num('LN:11726-7', velocity, 'm/s'));
    const { measured } = imported([at('SRT:F-01604', 3), at('SCT:434161005', 4), at('99X:7 LOW DOSE', 3.5)]);
    expect(measured).to.eql({ avVmax: 3, 'avVmax@Peak': 4, 'avVmax@Low Dose': 3.5 });
  });

  it('reads the pre-coordinated, post-coordinated and staged containers of TID 5300', () => {
    const { measured, unused } = imported([
      box('DCM:125301', num('LN:80007-8', 50, 'mm'), num('LN:80008-6', 5.2, 'cm'), num('DCM:130690', 19, '%')),
      box('DCM:125302', num('99X:1', 45, 'mm[Hg]', says(SITE, 'SCT:34202007'), says('DCM:125307', 'LN:20256-4'))),
      box('DCM:125303', num('LN:20355-4', 2, 'm/s')),
      box('DCM:125310', says('LN:18139-6', 'SCT:434161005'), box('DCM:125301', num('LN:79921-3', 3.4, 'm/s'))),
    ]);
    expect(measured).to.eql({ lviddMMode: 5.2, lvidd: 5, gls: -19, avMeanGradient: 45, 'trVmax@Peak': 3.4 });
    expect(unused.map(({ path }) => path)).to.eql(['LN:20355-4']);
  });

  it('tells an index from its value by the unit', () => {
    const { measured } = imported([findings(LV, num('LN:18087-7', 180, 'g'), num('LN:18087-7', 95, 'g/m2'))]);
    expect(measured).to.eql({ lvMass: 180, lvMassIndex: 95 });
  });

  it('lists what is implausible, in an unknown unit, empty, ambiguous or unknown, and uses none of it', () => {
    const { measured, unused } = imported([
      findings(LV, num('LN:29436-3', 50, 'cm'), num('LN:29438-9', 32, 'px'), {
        ...num('LN:18154-5', 1, 'cm'),
        MeasuredValueSequence: [],
      }),
      findings('SRT:T-35100', num('LN:11726-7', 2.8, 'm/s')),
      findings(LV, num('99X:29436-3 LVIDd', 5, 'cm')),
    ]);
    expect(measured).to.eql({});
    expect(unused.map(({ reason }) => reason)).to.eql([
      'LVIDd cannot be 50 cm: expected 0.5 to 12 cm.',
      'LVIDs is measured in cm, and "px" cannot be converted.',
      'The report gives no number.',
      'No rule maps this item.',
      'No rule maps this item.',
    ]);
  });

  it('applies a mapping over the built-in rules, in its own container alone', () => {
    const report = [
      findings(
        'SRT:T-35100',
        num('LN:11726-7', 2.8, 'm/s'),
        num('LN:11726-7', 0.6, 'm/s', says('SRT:G-C048', 'SRT:R-42047')),
      ),
    ];
    const mapping: Mapping = { path: 'LN:11726-7', parentPath: 'SCT:46030003', tickerName: 'trVmax' };
    expect(imported(report, [mapping]).measured).to.eql({ trVmax: 2.8, tvVmax: 0.6 });
    expect(imported(report, [{ ...mapping, parentPath: 'SCT:46030003 *' }]).measured).to.eql({ trVmax: 2.8 });
  });

  it('refuses a fetal report, and one that is too deep or too long', () => {
    const fetal = cartReport([], undefined, { ConceptNameCodeSequence: box('DCM:125196').ConceptNameCodeSequence });
    const deep = Array.from({ length: 40 }).reduce<Attributes>(
      (inner) => box('DCM:125007', inner),
      num('LN:8867-4', 60, '/min'),
    );
    const long = {
      '0040A730': { vr: 'SQ', Value: Array(MAX_ITEMS + 1).fill({ '0040A040': { vr: 'CS', Value: ['NUM'] } }) },
    };
    expect(() => imported(fetal)).to.throw(UnreadableReport, 'fetal');
    expect(() => imported([deep])).to.throw('nested more than 16 deep');
    expect(() => readCartItems(long)).to.throw(UnreadableReport, 'more than 5000');
  });

  it('accounts for every number, however the tree is damaged', async () => {
    const whole = datasetOf(
      cartReport(
        [],
        undefined,
        reportContent(ENTRIES.slice(10, 30).map(({ key, bounds }) => ({ key, value: bounds[1], stage: 'Peak' }))),
      ),
    );
    const elementsOf = (dataset: any): any[] =>
      Object.values<any>(dataset).flatMap((element) => [
        element,
        ...(element.vr === 'SQ' ? (element.Value ?? []).flatMap(elementsOf) : []),
      ]);
    const junk = fc.array(
      fc.oneof(fc.string(), fc.double(), fc.constant(null), fc.constantFrom('NUM', '__proto__', 'mm')),
      { maxLength: 2 },
    );
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), junk), { maxLength: 25, size: 'max' }), (damage) => {
        const dataset = structuredClone(whole);
        const elements = elementsOf(dataset);
        for (const [at, Value] of damage) Object.assign(elements[at % elements.length], { vr: 'UN', Value });
        const items = readCartItems(dataset);
        const { readings, unused } = mapItems(items, []);
        const used = [...readings.values()].flat();
        expect(used.length + unused.length).to.equal(items.length);
        expect(used.every(({ value }) => Number.isFinite(value))).to.equal(true);
      }),
      { seed: 5, numRuns: 150 },
    );
  });
});

describe('an exported report', () => {
  it('gives back every measurement of the catalogue unchanged, at any stage', () => {
    for (const stage of [null, 'Peak', 'Low Dose']) {
      const values = ENTRIES.map(({ key, bounds: [low, high], bodySize }) => ({
        key,
        value: low + (high - low) / Math.PI,
        stage: bodySize ? null : stage,
      }));
      const { readings, unused } = imported(cartReport([], undefined, reportContent(values)));
      expect(unused).to.eql([]);
      expect(readings.map(({ name, value, stage: at }) => ({ key: name, value, stage: at }))).to.have.deep.members(
        values,
      );
    }
  });
});

describe('the sample reports', () => {
  const sample = (name: string) => readFileSync(`${process.env.SAMPLES_DIR}/echo-sr/${name}`);
  before(function () {
    if (!process.env.SAMPLES_DIR) this.skip();
  });

  it('give the values listed for the aortic stenosis', () => {
    const { values, unused } = imported(sample('aortic-stenosis_CONSTRUCTED.dcm'));
    for (const [key, expected] of Object.entries<number>(
      JSON.parse(sample('aortic-stenosis_CONSTRUCTED.json').toString()),
    )) {
      expect(findValue(values, key as 'bsa')?.value, key).to.be.closeTo(expected, expected * 1e-4);
    }
    expect(unused).to.eql([]);
  });

  it("agree with the Vivid T8's own Teichholz volume", () => {
    const { values, readings } = imported(sample('ge-vivid-t8_adult_excerpt_DERIVED.dcm'));
    expect(readings.filter(({ name }) => name === 'lvidd')).to.have.length(1);
    expect(findValue(values, 'lvedvTeichholz')).to.include({ cartValue: 79.206677328227 });
    expect(findValue(values, 'lvedvTeichholz')?.value).to.be.closeTo(79.2067, 1e-3);
  });

  it("map the vocabulary of GE's paediatric report (TID 5220)", () => {
    const modifiers = (text = '') =>
      [...text.matchAll(/\(([^,]+),([^,]+),[^)]*\)=\(([^,]+),([^,]+),/g)].map(([, a, b, c, d]) =>
        says(`${b}:${a}`, `${d}:${c}`),
      );
    const rows = sample('ge-echopac-204_code-vocabulary_no-values.tsv')
      .toString()
      .split(/\r?\n/)
      .slice(1)
      .filter(Boolean);
    const keys = rows.map((row) => {
      const [outer, concept = '', unit = '', inner] = row.split('\t');
      const [value, scheme] = concept.split(',');
      const { readings, unused } = imported([
        box('DCM:121070', ...modifiers(outer), num(`${scheme}:${value}`, 1, unit, ...modifiers(inner))),
      ]);
      return readings[0]?.name ?? unused[0]?.key ?? '-';
    });
    expect(keys.join(' ')).to.equal(
      [
        '- - raArea - raVolume raVolume - laDiameterMMode laAreaA4c - laVolumeA4c laVolumeA4c rvidd rvotDiameter rvLength',
        'lvedvBiplane lvedvA2c lvedvA4c lvedvTeichholz efBiplane efA2c efA4c efTeichholz fractionalShortening',
        '- - lvEndocardialLength - lvesvBiplane lvesvA2c lvesvA4c lvesvTeichholz pwtd ivsd lvidd lvids',
        'strokeVolumeA2c strokeVolumeA4c - lvotDiameter lvotVmax lvotPeakGradient lvotMeanGradient - lvotVti heartRate',
        'eOverEPrimeSeptal eOverEPrimeLateral aPrimeSeptal aPrimeLateral sPrimeSeptal sPrimeLateral tapse',
        'pvVmax pvPeakGradient pvMeanGradient - mvA mvE mvDecelerationTime ePrimeSeptal ePrimeLateral',
        'aorticAnnulus avVmax avPeakGradient avMeanGradient - avVti heartRate avaVmax avaVti',
        'aorticRootMMode ascendingAorta descendingAorta aorticIsthmus - aorticRoot proximalArch mainPulmonaryArtery ivcDiameter',
      ].join(' '),
    );
  });
});
