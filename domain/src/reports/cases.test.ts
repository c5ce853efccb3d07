// Whole studies, from raw readings to conclusions. Each expected number is worked by hand from the formulas.
import { expect } from 'chai';
import { draftOf, SINUS, WOMAN, type Numbers } from '../../../test/support/report-cases.ts';
import { clinicalPart } from './clinical-document.ts';
import { allSegments } from './wall-motion.ts';

// BSA 1.81; mass 170 g, 94 g/m²; RWT 0.36; EDV 55 ml/m²; LA 28 ml/m²; RVSP 4 × 2.2² + 3 = 22.
const NORMAL: Numbers = {
  height: 170,
  weight: 70,
  heartRate: 70,
  ivsd: 1,
  lvidd: 5,
  pwtd: 0.9,
  lvids: 3.2,
  lvedvBiplane: 100,
  lvesvBiplane: 40,
  laVolumeBiplane: 50,
  mvE: 80,
  mvA: 60,
  ePrimeSeptal: 8,
  ePrimeLateral: 12,
  trVmax: 2.2,
  ivcDiameter: 1.6,
  ivcCollapse: 65,
  rvBasalDiameter: 3.4,
  tapse: 2.2,
  raArea: 14,
  avVmax: 1.3,
  aorticRoot: 3.2,
};
const RV_NORMAL = 'Normal right ventricular systolic function.';
const LV_NORMAL = 'Normal left ventricular systolic function (EF 60%).';

describe('the draft of a whole study', () => {
  it('normal: says only what was measured, and one click completes it', () => {
    const draft = draftOf(NORMAL);
    expect(draft.body.conclusions).to.eql([LV_NORMAL, RV_NORMAL]);
    expect(draft.text).to.contain('normal (septum 1.0 cm, posterior wall 0.9 cm, mass index 94 g/m², RWT 0.36)');
    expect(draft.text).not.to.match(/regurgitation|effusion|trileaflet|wall motion|rhythm|diastolic f/i);

    const complete = draft.calledNormal();
    expect(complete.body.conclusions).to.eql([LV_NORMAL, RV_NORMAL, 'No significant valvular abnormality.']);
    expect(complete.text).to.contain(
      "Diastolic function is normal (E/A 1.3, septal e' 8.0 cm/s, lateral e' 12.0 cm/s, average E/e' 8.0)",
    );
    expect([...complete.blocking, ...complete.warnings]).to.eql([]);
  });

  it('nothing measured: says nothing', () => {
    expect(draftOf({}).body).to.eql({ conclusions: [], findings: [], recommendations: null });
  });

  it('severe aortic stenosis: leads with it, and “Normal study” cannot call the valve normal', () => {
    // 3.4636 × 20 / 90 = 0.77 cm². Mass 0.832 × (7.2³ − 4.5³) + 0.6 = 235 g, 130 g/m²; RWT 0.58.
    const stenosed = {
      ...NORMAL,
      lvotDiameter: 2.1,
      lvotVti: 20,
      avVti: 90,
      avVmax: 4.4,
      avMeanGradient: 48,
      lvidd: 4.5,
      ivsd: 1.4,
      pwtd: 1.3,
    };
    const draft = draftOf(stenosed).calledNormal();
    expect(draft.body.conclusions).to.eql([
      'Severe aortic stenosis (Vmax 4.4 m/s, mean gradient 48 mmHg, valve area 0.77 cm²).',
      'Mild concentric left ventricular hypertrophy (mass index 130 g/m²).',
      LV_NORMAL,
      RV_NORMAL,
    ]);
    expect(draft.text).not.to.contain('opens normally');
    expect(draftOf(stenosed).choose({ 'av.structure': 'bioprosthesis' }).option('av.stenosis')).to.equal(null);
  });

  it('low-flow discordant stenosis: flags it and gives no grade', () => {
    // Stroke volume 3.1416 × 15 = 47 ml, 26 ml/m²; area 47.1 / 65 = 0.72 cm².
    const draft = draftOf({
      ...NORMAL,
      lvesvBiplane: 65,
      lvotDiameter: 2,
      lvotVti: 15,
      avVti: 65,
      avVmax: 3.3,
      avMeanGradient: 26,
    });
    expect(draft.body.conclusions.slice(0, 2)).to.eql([
      'Discordant aortic valve measurements, with a low-flow, low-gradient pattern (Vmax 3.3 m/s, mean gradient 26 mmHg, valve area 0.72 cm², stroke volume index 26 ml/m²). Severe stenosis is not excluded.',
      'Moderately reduced left ventricular systolic function (EF 35%).',
    ]);
    expect(draft.text).not.to.match(/(mild|moderate|severe) aortic stenosis/i);
    expect(draft.warnings).to.eql(['Aortic valve, Stenosis: the values are discordant and have not been graded.']);
  });

  it('dilated cardiomyopathy', () => {
    // EF 25%; EDV 133 ml/m²; mass 0.832 × (8.5³ − 6.9³) + 0.6 = 238 g, 132 g/m²; LA 50 ml/m²; E/A 2.5.
    const dilated = {
      ...NORMAL,
      lvidd: 6.9,
      lvids: 6.1,
      ivsd: 0.8,
      pwtd: 0.8,
      lvedvBiplane: 240,
      lvesvBiplane: 180,
      laVolumeBiplane: 90,
      mvE: 100,
      mvA: 40,
    };
    expect(draftOf(dilated).choose(SINUS).body.conclusions).to.eql([
      'Severely reduced left ventricular systolic function (EF 25%).',
      'Severely dilated left ventricle (LVIDd 6.9 cm, EDV index 133 ml/m²).',
      'Severely dilated left atrium (volume index 50 ml/m²).',
      'Moderate eccentric left ventricular hypertrophy (mass index 132 g/m²).',
      'Grade III diastolic dysfunction, with raised left atrial pressure.',
      RV_NORMAL,
    ]);
  });

  it('severe mitral regurgitation: converts the jet to cm/s, and leaves diastolic function ungraded', () => {
    // 2π × 1.0² × 38 / 500 = 0.48 cm²; × 150 = 72 ml.
    const draft = draftOf({
      ...NORMAL,
      mrPisaRadius: 1,
      mrAliasingVelocity: 38,
      mrVmax: 5,
      mrVti: 150,
      mvE: 140,
    }).calledNormal();
    expect(draft.body.conclusions).to.eql([
      'Severe mitral regurgitation (ERO 0.48 cm², regurgitant volume 72 ml).',
      LV_NORMAL,
      RV_NORMAL,
    ]);
    expect(draft.sentence('lv.diastolic')).to.equal('Diastolic function is not graded (severe mitral regurgitation).');
  });

  it('pulmonary hypertension', () => {
    // 4 × 4.2² + 15 = 86.
    const draft = draftOf({
      ...NORMAL,
      trVmax: 4.2,
      ivcDiameter: 2.4,
      ivcCollapse: 25,
      rvBasalDiameter: 5.1,
      tapse: 1.4,
      raArea: 26,
    });
    expect([draft.option('atria.right'), draft.option('atria.cava')]).to.eql(['abnormal', 'raised']);
    expect(draft.body.conclusions).to.eql([
      'Raised right ventricular systolic pressure (estimated 86 mmHg).',
      'Dilated right ventricle (basal diameter 5.1 cm).',
      'Reduced right ventricular systolic function (TAPSE 1.4 cm).',
      'Dilated right atrium (area 26 cm²).',
      'Raised right atrial pressure (estimated 15 mmHg).',
      LV_NORMAL,
    ]);
  });

  it('atrial fibrillation: no diastolic grade, and no sinus rhythm from one click where there is no A wave', () => {
    const { mvA: _none, ...fibrillating } = { ...NORMAL, laVolumeBiplane: 80 };
    expect(draftOf(fibrillating).calledNormal().text).not.to.match(/sinus|diastolic f/i);
    const draft = draftOf(fibrillating).choose({ 'study.rhythm': 'atrialFibrillation' }).calledNormal();
    expect(draft.sentence('lv.diastolic')).to.equal('Diastolic function is not graded (atrial fibrillation).');
    expect(draft.body.conclusions).to.include.members([
      'Moderately dilated left atrium (volume index 44 ml/m²).',
      'Atrial fibrillation during the study.',
    ]);
  });

  describe('a 3.4 kg infant', () => {
    // Haycock BSA 0.221. Root: (1.3 / 0.470 − 2.06) / 0.18 = +3.9. LVIDd: (1.95 / 0.507 − 3.89) / 0.33 = −0.1.
    const infant = { height: 50, weight: 3.4, lvidd: 1.95, lvids: 1.25, aorticRoot: 1.3, tapse: 0.9 };
    const subject = { gender: 'FEMALE', age: 0 } as const;

    it('gets Z-scores', () => {
      const draft = draftOf(infant, { subject, type: 'PAEDIATRIC_ECHO' });
      expect(draft.sentence('lv.size')).to.contain('normal for body size (1.95 cm, Z −0.1)');
      expect(draft.body.conclusions[0]).to.equal('The aortic root is dilated for body size (1.30 cm, Z +3.9).');
    });

    it('is called structurally normal in one click only while nothing is abnormal', () => {
      const leadOf = (aorticRoot: number) =>
        draftOf({ ...infant, aorticRoot }, { subject, type: 'PAEDIATRIC_ECHO' }).calledNormal().body.conclusions;
      expect(leadOf(0.98)[0]).to.equal('Structurally normal heart.');
      expect(leadOf(1.3)).not.to.include('Structurally normal heart.');
    });

    it('gets no adult grade even on the adult template, nor does anyone under 18', () => {
      const draft = draftOf(infant, { subject });
      expect(draft.text).not.to.match(/normal|small|reduced|dilated/i);
      expect(draft.outcome('rv.systolic').why).to.equal('Adult ranges do not apply under 18 years.');
      expect([17, 18, null].map((age) => draftOf(NORMAL, { subject: { ...WOMAN, age } }).option('atria.left'))).to.eql([
        null,
        'normal',
        null,
      ]);
    });
  });

  it('unknown sex: states the ejection fraction, says why it has no grade, and grades what does not depend on sex', () => {
    const draft = draftOf(NORMAL, { subject: { gender: 'NA', age: 41 } }).calledNormal();
    for (const id of ['lv.size', 'lv.geometry', 'lv.systolic', 'aorta.root']) {
      expect(draft.option(id), id).to.equal(null);
      expect(draft.outcome(id).why, id).to.contain('depends on sex');
    }
    expect(draft.body.conclusions[0]).to.equal('Left ventricular ejection fraction 60%.');
    expect(draft.option('atria.left')).to.equal('normal');
  });

  it('a positive stress echo', () => {
    const Post = allSegments('1').with(7, '2').with(12, '2').with(13, '3');
    const { content, context, body, text } = draftOf({ efBiplane: 60 }, { type: 'STRESS_ECHO' })
      .with({
        rwmaPlotData: { Rest: allSegments('1'), Post },
        entries: { exerciseMinutes: 7, stDeviation: 2, 'rest.heartRate': 60, 'peak.heartRate': 150 },
      })
      .choose({ 'stress.protocol': 'bruce', 'stress.symptoms': 'angina' });
    expect(body.conclusions[0]).to.equal(
      'Positive stress echocardiogram: inducible ischaemia (LAD territory, 3 of 16 segments).',
    );
    // 7 − 10 − 4; 150 / 160; (13 + 2 + 2 + 3) / 16.
    expect(body.conclusions).to.include('Duke treadmill score −7 (moderate risk).');
    expect(text).to.contain('94% of the age-predicted maximum');
    const { wallMotion, tables } = clinicalPart(content, context);
    expect(wallMotion.map(({ index }) => index)).to.eql(['1.00', '1.25']);
    expect(tables[0]?.rows).to.eql([
      ['Rest', '60', '', ''],
      ['Peak', '150', '', ''],
    ]);
  });
});
