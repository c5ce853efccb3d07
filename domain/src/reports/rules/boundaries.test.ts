// Both sides of each published boundary. The figures are the guidelines', written out again.
import { expect } from 'chai';
import { draftOf, MAN, SINUS, WOMAN, type Numbers } from '../../../../test/support/report-cases.ts';
import type { MeasurementKey } from '../../measurements/catalogue.ts';

/** `'4.1 small, 4.2 normal'`: each value with the option that it must give. `-` is none. */
const pairs = (table: string) =>
  table.split(', ').map((pair) => {
    const [value, option] = pair.split(' ');
    return [Number(value), option === '-' ? null : option] as const;
  });

const SINGLE: [element: string, key: MeasurementKey, man: string, woman?: string, others?: Numbers][] = [
  [
    'lv.size',
    'lvidd',
    '4.1 small, 4.2 normal, 5.8 normal, 5.84 normal, 5.85 mild, 6.3 mild, 6.4 moderate, 6.8 moderate, 6.9 severe',
    '3.7 small, 3.8 normal, 5.2 normal, 5.3 mild, 5.6 mild, 5.7 moderate, 6.1 moderate, 6.2 severe',
  ],
  [
    'lv.size',
    'lvedvIndex',
    '33 small, 34 normal, 74 normal, 75 mild, 89 mild, 90 moderate, 100 moderate, 101 severe',
    '28 small, 29 normal, 61 normal, 62 mild, 70 mild, 71 moderate, 80 moderate, 81 severe',
  ],
  [
    'lv.systolic',
    'efBiplane',
    '29 severe, 30 moderate, 40 moderate, 41 mild, 51 mild, 51.5 normal, 72 normal, 73 hyperdynamic',
    '29 severe, 30 moderate, 40 moderate, 41 mild, 53 mild, 54 normal, 74 normal, 75 hyperdynamic',
  ],
  [
    'lv.geometry',
    'lvMassIndex',
    '115 normal, 116 mildEccentric, 131 mildEccentric, 132 moderateEccentric, 148 moderateEccentric, 149 severeEccentric',
    '95 normal, 96 mildEccentric, 108 mildEccentric, 109 moderateEccentric, 121 moderateEccentric, 122 severeEccentric',
    { rwt: 0.42 },
  ],
  [
    'lv.geometry',
    'lvMassIndex',
    '115 concentricRemodelling, 116 mildConcentric, 132 moderateConcentric, 149 severeConcentric',
    '95 concentricRemodelling, 96 mildConcentric',
    { rwt: 0.43 },
  ],
  ['lv.geometry', 'ivsd', '1.0 normalWalls, 1.1 thickWalls', '0.9 normalWalls, 1.0 thickWalls', { pwtd: 0.8 }],
  ['lv.strain', 'gls', '-18.1 normal, -18 borderline, -16 borderline, -15.9 abnormal'],
  [
    'atria.left',
    'laVolumeIndex',
    '15 notDilated, 16 normal, 34 normal, 35 mild, 41 mild, 42 moderate, 48 moderate, 49 severe',
  ],
  ['atria.right', 'raArea', '18 normal, 19 abnormal'],
  ['atria.cava', 'ivcDiameter', '2.1 normal, 2.2 intermediate', undefined, { ivcCollapse: 51 }],
  ['atria.cava', 'ivcCollapse', '49 raised, 50 intermediate', undefined, { ivcDiameter: 2.2 }],
  ['rv.size', 'rvBasalDiameter', '2.4 notDilated, 2.5 normal, 4.1 normal, 4.2 abnormal'],
  ['rv.systolic', 'tapse', '1.6 abnormal, 1.7 normal'],
  ['rv.systolic', 'rvSPrime', '9.4 abnormal, 9.5 normal'],
  ['rv.systolic', 'rvFac', '34 discordant, 35 normal', undefined, { tapse: 2 }],
  // 4 × 2.8² + 3 = 34.4, and with 4 it is 35.4.
  ['rv.pressure', 'rap', '3 normal, 4 raised', undefined, { trVmax: 2.8 }],
  ['rv.pressure', 'trVmax', '2.8 gradientOnly, 2.9 raisedVelocity'],
  ['aorta.root', 'aorticRoot', '4.0 normal, 4.1 abnormal', '3.6 normal, 3.7 abnormal'],
  ['aorta.ascending', 'ascendingAorta', '3.8 normal, 3.9 abnormal', '3.5 normal, 3.6 abnormal'],
  [
    'aorta.root',
    'aorticRootIndex',
    '2.1 normal, 2.2 largeForSize',
    '2.2 normal, 2.3 largeForSize',
    { aorticRoot: 3.5 },
  ],
  ['av.stenosis', 'avVmax', '2.5 none, 2.6 mild, 2.9 mild, 3.0 moderate, 3.9 moderate, 4.0 severe'],
  [
    'av.stenosis',
    'avMeanGradient',
    '19 mildToModerate, 20 moderate, 39 moderate, 40 discordant',
    undefined,
    { avVmax: 3.5 },
  ],
  [
    'av.stenosis',
    'avaVti',
    '1.51 mildToModerate, 1.5 moderate, 1.0 moderate, 0.99 lowGradient',
    undefined,
    { avVmax: 3.5, avMeanGradient: 30 },
  ],
  ['av.stenosis', 'avaVti', '0.99 severe, 1.0 discordant', undefined, { avVmax: 4.2, avMeanGradient: 45 }],
  ['av.stenosis', 'avMeanGradient', '39 lowGradient, 40 severe', undefined, { avVmax: 4.1, avaVti: 0.8 }],
  [
    'av.stenosis',
    'strokeVolumeIndex',
    '34 lowFlow, 35 lowGradient',
    undefined,
    { avVmax: 3.3, avMeanGradient: 26, avaVti: 0.8 },
  ],
  ['av.stenosis', 'avaVti', '2.0 none, 1.4 none, 0.9 lowGradient', undefined, { avVmax: 2.4 }],
  ['mv.stenosis', 'mvaPlanimetry', '1.5 severe, 1.6 notSevere, 2.5 notSevere, 2.6 -'],
  // 220 / 150 = 1.47 and 220 / 140 = 1.57.
  ['mv.stenosis', 'mvPht', '150 severe, 140 notSevere, 55 -'],
  ['mv.stenosis', 'mvMeanGradient', '4 discordant, 5 severe', undefined, { mvaPlanimetry: 1.2 }],
  [
    'mv.stenosis',
    'mvMeanGradient',
    '4 notSevere, 5 raisedGradient, 9 raisedGradient, 10 discordant',
    undefined,
    { mvaPlanimetry: 2 },
  ],
  ['mv.regurgitation', 'mrEro', '0.19 mild, 0.2 moderate, 0.39 moderate, 0.4 severe'],
  ['mv.regurgitation', 'mrVolume', '29 mild, 30 moderate, 59 moderate, 60 severe'],
  ['mv.regurgitation', 'mrVenaContracta', '0.29 mild, 0.3 moderate, 0.69 moderate, 0.7 severe'],
  ['mv.regurgitation', 'mrVolume', '59 discordant, 60 severe', undefined, { mrEro: 0.45 }],
  ['lv.size', 'lvidd', '6.3 normal, 6.4 discordant', '5.6 normal, 5.7 discordant', { lvedvIndex: 55 }],
];

describe('the draft at a grade boundary', () => {
  for (const [element, key, man, woman = man, others] of SINGLE) {
    it(`${element} by ${key}: ${man}`, () => {
      for (const [subject, table] of [
        [MAN, man],
        [WOMAN, woman],
      ] as const) {
        const given = pairs(table).map(([value]) => [
          value,
          draftOf({ ...others, [key]: value }, { subject }).option(element),
        ]);
        expect(given, subject.gender).to.eql(pairs(table));
      }
    });
  }
});

describe('diastolic function, by the 2016 algorithms', () => {
  // Average E/e' is 80 / 10 = 8.
  const normal = {
    efBiplane: 60,
    mvE: 80,
    mvA: 60,
    ePrimeSeptal: 8,
    ePrimeLateral: 12,
    trVmax: 2.4,
    laVolumeIndex: 28,
  };
  const reduced = { ...normal, efBiplane: 49 };
  const oneSign = { ...normal, laVolumeIndex: 35 };
  const cases: [string, Numbers, string | null][] = [
    ['no criterion', normal, 'normal'],
    ['one of four', oneSign, 'normal'],
    ['TR 2.8', { ...oneSign, trVmax: 2.8 }, 'normal'],
    ['TR 2.9: two of four', { ...oneSign, trVmax: 2.9 }, 'indeterminate'],
    ['LA 34', { ...normal, trVmax: 2.9, laVolumeIndex: 34 }, 'normal'],
    ["septal e' 7", { ...oneSign, ePrimeSeptal: 7 }, 'normal'],
    ["septal e' 6.9", { ...oneSign, ePrimeSeptal: 6.9 }, 'indeterminate'],
    ["lateral e' 10", { ...oneSign, ePrimeLateral: 10 }, 'normal'],
    ["lateral e' 9.9", { ...oneSign, ePrimeLateral: 9.9 }, 'indeterminate'],
    ["E/e' 14", { ...oneSign, mvE: 140, mvA: 100 }, 'normal'],
    ["E/e' 14.1", { ...oneSign, mvE: 141, mvA: 100 }, 'indeterminate'],
    ['three of four', { ...oneSign, trVmax: 2.9, ePrimeSeptal: 6 }, 'grade2'],
    ['EF 50', { ...normal, efBiplane: 50 }, 'normal'],
    ['EF 49', reduced, 'grade1'],
    ['E/A 0.8 with E 50', { ...reduced, mvE: 50, mvA: 62, trVmax: 3, laVolumeIndex: 40 }, 'grade1'],
    ['E/A 0.8 with E 51', { ...reduced, mvE: 51, mvA: 62, trVmax: 3, laVolumeIndex: 40 }, 'grade2'],
    ['E/A 0.9 with E 50', { ...reduced, mvE: 50, mvA: 56, trVmax: 3, laVolumeIndex: 40 }, 'grade2'],
    ['E/A 1.9', { ...reduced, mvE: 95, mvA: 50 }, 'grade1'],
    ['E/A 2', { ...reduced, mvE: 100, mvA: 50 }, 'grade3'],
    ['one sign each way', { efBiplane: 40, mvE: 80, mvA: 60, trVmax: 3, laVolumeIndex: 30 }, 'indeterminate'],
    ["septal E/e' 15 alone", { efBiplane: 40, mvE: 90, mvA: 60, ePrimeSeptal: 6, trVmax: 3 }, 'indeterminate'],
    ["septal E/e' 15.2 alone", { efBiplane: 40, mvE: 91, mvA: 60, ePrimeSeptal: 6, trVmax: 3 }, 'grade2'],
    ["lateral E/e' 13 alone", { efBiplane: 40, mvE: 78, mvA: 60, ePrimeLateral: 6, trVmax: 3 }, 'indeterminate'],
    ["lateral E/e' 13.2 alone", { efBiplane: 40, mvE: 79, mvA: 60, ePrimeLateral: 6, trVmax: 3 }, 'grade2'],
    ['no ejection fraction', { mvE: 80, mvA: 60, ePrimeSeptal: 8 }, null],
    ['no mitral inflow', { efBiplane: 60, laVolumeIndex: 28, trVmax: 2.2 }, null],
  ];
  for (const [name, numbers, option] of cases) {
    it(`${name}: ${option}`, () => expect(draftOf(numbers).choose(SINUS).option('lv.diastolic')).to.equal(option));
  }

  it('is only suggested while the rhythm or the exclusions are unknown', () => {
    for (const known of [{}, { 'study.rhythm': 'sinus' }, { 'lv.diastolicExclusions': 'none' }] as Record<
      string,
      string
    >[]) {
      const draft = draftOf(normal).choose(known);
      expect(draft.text).not.to.match(/diastolic/i);
      expect(draft.outcome('lv.diastolic')).to.include({ option: 'normal', needsAcceptance: true });
      expect(draft.choose({ 'lv.diastolic': 'normal' }).text).to.contain('Diastolic function is normal');
    }
  });

  it('goes straight to grading in known myocardial disease', () => {
    const draft = draftOf(normal).choose({ ...SINUS, 'lv.diastolicExclusions': 'myocardialDisease' });
    expect(draft.option('lv.diastolic')).to.equal('grade1');
  });

  it('waits for the reader where hypertrophy may be myocardial disease, even after one click', () => {
    const draft = draftOf({ ...normal, lvMassIndex: 130, rwt: 0.5 }).calledNormal();
    expect([draft.option('lv.diastolicExclusions'), draft.option('lv.diastolic')]).to.eql([null, null]);
  });

  it('is not graded under any exclusion, and an accepted grade is then challenged', () => {
    const exclusions: Record<string, string>[] = [
      { 'study.rhythm': 'atrialFibrillation' },
      { 'mv.stenosis': 'severe' },
      { 'mv.regurgitation': 'severe' },
      { 'mv.structure': 'markedCalcification' },
      { 'mv.structure': 'mechanical' },
      { 'lv.diastolicExclusions': 'transplant' },
      { 'pericardium.physiology': 'constriction' },
    ];
    for (const exclusion of exclusions) {
      expect(
        draftOf(normal)
          .choose({ ...SINUS, ...exclusion })
          .option('lv.diastolic'),
      ).to.equal('notGraded');
      expect(
        draftOf(normal)
          .choose({ 'lv.diastolic': 'normal', ...exclusion })
          .warnings.join(),
      ).to.contain('Not graded');
    }
  });
});

describe('the change since the last study', () => {
  const cases: [string, Numbers, Numbers, string | null][] = [
    ['comparison.ef', { efBiplane: 60 }, { efBiplane: 51 }, 'similar'],
    ['comparison.ef', { efBiplane: 60 }, { efBiplane: 50 }, 'decreased'],
    ['comparison.ef', { efTeichholz: 70 }, { efBiplane: 50 }, null],
    ['comparison.aorticVelocity', { avVmax: 3.3 }, { avVmax: 3.5 }, 'similar'],
    ['comparison.aorticVelocity', { avVmax: 3.3 }, { avVmax: 3.6 }, 'increased'],
  ];
  for (const [id, previous, now, option] of cases) {
    it(`${JSON.stringify(previous)} to ${JSON.stringify(now)}: ${option}`, () =>
      expect(draftOf(now, { previous }).option(id)).to.equal(option));
  }
  it('lists all that has not changed in one sentence', () => {
    const previous = { efBiplane: 58, lvidd: 5, avVmax: 3.3, aorticRoot: 3.4 };
    const { findings } = draftOf({ efBiplane: 60, lvidd: 5.1, avVmax: 4, aorticRoot: 3.4 }, { previous }).body;
    expect(findings.at(-1)?.text).to.equal(
      'Compared with the study of 03/02/2025: Peak aortic velocity has increased from 3.3 m/s to 4.0 m/s. ' +
        'There is no significant change in ejection fraction (previously 58%), LV diameter (previously 5.0 cm) and aortic root diameter (previously 3.4 cm).',
    );
  });
  it('names both values and the date', () => {
    expect(draftOf({ efBiplane: 45 }, { previous: { efBiplane: 60 } }).body.conclusions).to.include(
      'Ejection fraction has decreased from 60% to 45% since 03/02/2025.',
    );
  });
});

describe('change since a child’s last study', () => {
  // Haycock gives 0.797 m² for 20 kg at 115 cm, and 1.245 m² for 40 kg at 140 cm.
  // The model expects a root of 1.839 ± 0.161 cm in the first, and of 2.298 ± 0.201 cm in the second.
  const [small, grown] = [
    { height: 115, weight: 20 },
    { height: 140, weight: 40 },
  ];
  const setting = {
    type: 'PAEDIATRIC_ECHO',
    subject: { gender: 'MALE', age: 11 },
    earlier: { gender: 'MALE', age: 6 },
  } as const;
  const drafted = (now: Numbers, previous: Numbers) => draftOf({ ...grown, ...now }, { ...setting, previous });

  it('does not take growth for dilatation', () => {
    const draft = drafted({ aorticRoot: 2.4, efBiplane: 62 }, { ...small, aorticRoot: 1.9, efBiplane: 60 });
    expect(draft.body.findings.at(-1)?.text).to.equal(
      'Compared with the study of 03/02/2025: There is no significant change in ' +
        'ejection fraction (previously 60%) and aortic root Z-score (previously +0.4).',
    );
  });
  it('concludes a Z-score that has risen above normal, and only states one that moved within it', () => {
    const previous = { ...small, aorticRoot: 1.9 };
    expect(drafted({ aorticRoot: 2.9 }, previous).body.conclusions).to.include(
      'The Z-score of the aortic root has risen from +0.4 to +3.0 since 03/02/2025.',
    );
    expect(drafted({ aorticRoot: 2.6 }, previous).option('comparison.root')).to.equal('increased');
    expect(drafted({ aorticRoot: 2.1 }, previous).sentence('comparison.root')).to.equal(
      'The Z-score of the aortic root has fallen from +0.4 to −1.0 (1.90 cm then, 2.10 cm now).',
    );
  });
  it('compares a velocity as it is, and no size without the earlier height and weight', () => {
    const draft = drafted({ aorticRoot: 2.9, avVmax: 3.5 }, { aorticRoot: 1.9, avVmax: 2.5 });
    expect(['root', 'aorticVelocity'].map((id) => draft.option(`comparison.${id}`))).to.eql([null, 'increased']);
  });
  it('never sets an adult’s size against the child’s', () => {
    const draft = draftOf({ lvidd: 5 }, { previous: { lvidd: 3.5 }, earlier: setting.earlier });
    expect(draft.option('comparison.lvSize')).to.equal(null);
  });
});

describe('the right atrium', () => {
  const cases: [Numbers, string | undefined][] = [
    [{ raArea: 18 }, undefined],
    [{ raArea: 19 }, 'Dilated right atrium (area 19 cm²).'],
    [{ raVolumeIndex: 39 }, undefined],
    [{ raVolumeIndex: 40 }, 'Dilated right atrium (volume index 40 ml/m²).'],
  ];
  for (const [numbers, conclusion] of cases) {
    it(`${JSON.stringify(numbers)}: ${conclusion ?? 'no conclusion'}`, () =>
      expect(draftOf(numbers).body.conclusions[0]).to.equal(conclusion));
  }
});
