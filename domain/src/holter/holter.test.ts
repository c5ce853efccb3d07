import { expect } from 'chai';
import * as fc from 'fast-check';
import { Draft, draftOf } from '../../../test/support/report-cases.ts';
import {
  keysOf,
  HOLTER_REPORT_STATUSES,
  ECHO_REPORT_STATUSES,
  REPORT_STATUSES,
  STUDY_TYPES,
} from '../entities/choices.ts';
import { clinicalPart } from '../reports/clinical-document.ts';
import { ambulatoryChartSvg } from './ambulatory-chart.ts';
import { atOf, isAsleep, minutesOf, USUAL_SLEEP, type Ambulatory } from './ambulatory.ts';
import { parseAssignedDoctor } from './assigned-doctor.ts';
import { isConfirmed, isHolterLike, statusFor } from './status.ts';
import { namesSomeoneElse } from './test-data.ts';

const holter = (entries: Record<string, number>) => draftOf({}, { type: 'HOLTERTWENTYFOURHR' }).with({ entries });

describe('Holter findings', () => {
  it('are written from the recorder’s numbers, the gravest concluded first', () => {
    const { body, blocking, warnings } = holter({
      recordingHours: 24,
      totalBeats: 100_000,
      meanRate: 70,
      minRate: 41,
      maxRate: 150,
      ventricularBeats: 12_340,
      ventricularRuns: 1,
      ventricularLongestRun: 6,
      ventricularRunRate: 150,
      supraventricularBeats: 1,
      afEpisodes: 2,
      afBurden: 3.5,
      afLongestMinutes: 252,
      pauseCount: 1,
      longestPause: 3.4,
    });
    expect(body.conclusions).to.eql([
      'Significant pause of 3.4 s.',
      'Non-sustained ventricular tachycardia (1 run, longest 6 beats at 150 bpm).',
      'Paroxysmal atrial fibrillation (burden 3.5%, longest episode 4 h 12 min).',
      'Frequent ventricular ectopy (12.3% of all beats).',
    ]);
    const findings = body.findings.map(({ text }) => text).join(' ');
    expect(findings)
      .to.include('monitored for 24 hours (100,000 beats)')
      .and.include('rare (1 beat, under 0.1% of all beats)');
    expect([...blocking, ...warnings]).to.eql([]);
  });

  it('change grade at the stated limits, as printed', () => {
    const burdens = [0, 949, 950, 9949, 9950].map((ventricularBeats) =>
      holter({ totalBeats: 100_000, ventricularBeats }).option('ventricular.burden'),
    );
    expect(burdens).to.eql(['none', 'rare', 'occasional', 'occasional', 'frequent']);
    // 60 beats at 120 a minute last 30 s.
    const runs = [
      [59, 120],
      [60, 120],
      [60, 100],
    ].map(([beats, rate]) =>
      holter({ ventricularRuns: 1, ventricularLongestRun: beats!, ventricularRunRate: rate! }).option(
        'ventricular.runs',
      ),
    );
    expect(runs).to.eql(['nonSustained', 'sustained', 'slow']);
    expect([1.9, 2, 2.9, 2.96].map((longestPause) => holter({ longestPause }).option('pauses.pauses'))).to.eql([
      'none',
      'short',
      'short',
      'long',
    ]);
    expect(holter({ afBurden: 100 }).option('rhythm.predominant')).to.equal('atrialFibrillation');
  });

  it('are never called normal over numbers that say otherwise or are in doubt', () => {
    const unusual = [
      { afEpisodes: 1 },
      { longestPause: 3 },
      { ventricularRuns: 2 },
      { pauseCount: 3 },
      { afEpisodes: 0, afBurden: 4 },
      { totalBeats: 100, ventricularBeats: 10 },
    ];
    for (const entries of unusual)
      expect(holter(entries as {}).calledNormal().text, JSON.stringify(entries)).not.to.include(
        'No significant arrhythmia',
      );
    expect(holter({ afEpisodes: 0 }).calledNormal().text).to.include('No significant arrhythmia');
  });

  it('stop a signature over impossible numbers, and ask about doubtful or unreported ones', () => {
    expect(holter({ minRate: 80, meanRate: 70 }).calledNormal().blocking).to.eql([
      '“Minimum rate” cannot be more than “Mean rate”.',
    ]);
    // 70 a minute for 24 hours is 100,800.
    expect(holter({ recordingHours: 24, meanRate: 70, totalBeats: 10_080 }).warnings.join()).to.include('about 100800');
    expect(holter({ ventricularRuns: 2 }).warnings.join()).to.include(
      'Needs the beats and the rate of the longest run',
    );
    expect(holter({ afEpisodes: 1 }).choose({ 'fibrillation.presence': 'none' }).warnings.join()).to.include(
      'the findings give “Paroxysmal”',
    );
  });
});

describe('ambulatory pressure', () => {
  const blank = (age = 60) => draftOf({}, { type: 'AMBULATORY_BP', subject: { gender: 'MALE', age } });
  const typed = (whole: number[], awake: number[], asleep: number[], clinic: number[] = []) =>
    blank().with({
      entries: Object.fromEntries(
        Object.entries({ whole, awake, asleep, clinic }).flatMap(([row, pair]) =>
          pair.map((value, at) => [`${row}.${at ? 'diastolic' : 'systolic'}`, value]),
        ),
      ),
    });
  /** Half-hourly from 06:00 to 21:30, then hourly from 22:00 to 05:00. */
  function recording(nights = 8): Ambulatory {
    const reading = (minute: number, systolic: number, diastolic: number) => ({
      at: atOf(minutesOf('2026-03-02T00:00') + minute),
      systolic,
      diastolic,
      heartRate: 70,
      excluded: false,
    });
    const awake = Array.from({ length: 32 }, (_, at) => reading(360 + 30 * at, at % 2 ? 150 : 130, 90));
    const asleep = Array.from({ length: nights }, (_, at) => reading(1320 + 60 * at, 130, 70));
    return {
      readings: [...awake, ...asleep, { ...reading(400, 240, 130), excluded: true }, reading(410, 90, 95)],
      failed: 2,
      ...USUAL_SLEEP,
    };
  }

  it('averages the valid readings of each period', () => {
    // (32 × 140 + 8 × 130) / 40 = 138; (32 × 90 + 8 × 70) / 40 = 86; 10 / 140 = 7.1%.
    const draft = blank().with({ ambulatory: recording(), entries: { 'awake.systolic': 100, 'awake.diastolic': 60 } });
    expect(draft.body.conclusions).to.eql([
      'Ambulatory hypertension (24-hour 138/86 mmHg, awake 140/90 mmHg, asleep 130/70 mmHg).',
      'Non-dipping pattern (systolic fall 7.1%).',
    ]);
    expect(draft.sentence('recording.adequacy')).to.equal(
      'The recording was adequate (40 of 44 readings valid over 23 hours, 32 awake, 8 asleep).',
    );
    const { tables, schemes } = clinicalPart(draft.content, draft.context);
    expect(tables[0]!.rows[1]).to.eql(['Awake', '32', '140/90', '135/85', '130–150', '90–90', '70']);
    expect(schemes).to.eql(['Ambulatory thresholds: Heart Foundation 2016', 'Dipping: ESH 2013']);
  });

  it('grades on either number, from each threshold', () => {
    const grade = (...means: [number[], number[], number[]]) => typed(...means).option('pressure.grade');
    expect(grade([129, 79], [134, 84], [119, 69])).to.equal('normal');
    expect([
      grade([130, 79], [134, 84], [119, 69]),
      grade([129, 80], [134, 84], [119, 69]),
      grade([129, 79], [135, 84], [119, 69]),
      grade([129, 79], [134, 85], [119, 69]),
    ]).to.eql(Array(4).fill('hypertension'));
    expect([grade([129, 79], [134, 84], [120, 69]), grade([129, 79], [134, 84], [119, 70])]).to.eql([
      'nocturnal',
      'nocturnal',
    ]);
    expect(grade([], [120, 70], [])).to.equal(null);
    expect(
      [151, 150, 136, 135, 120, 119].map((asleep) => typed([], [150, 80], [asleep, 60]).option('pressure.dipping')),
    ).to.eql(['riser', 'nonDipper', 'nonDipper', 'normal', 'normal', 'extreme']);
    expect(typed([120, 70], [125, 75], [110, 60], [140, 80]).option('pressure.clinic')).to.equal('whiteCoat');
    expect(typed([135, 70], [140, 75], [110, 60], [139, 89]).option('pressure.clinic')).to.equal('masked');
  });

  it('leaves the grade to the reader for a child, or from too few readings', () => {
    expect(blank(17).with({ ambulatory: recording() }).outcome('pressure.grade')).to.include({
      option: null,
      doubtful: true,
    });
    const few = blank()
      .with({ ambulatory: recording(6) })
      .calledNormal();
    expect(few.outcome('pressure.grade')).to.include({ option: 'hypertension', needsAcceptance: true });
    expect(few.body.conclusions).to.eql(['Too few valid readings for a reliable assessment.']);
    expect(
      blank()
        .with({ ambulatory: recording(7) })
        .option('recording.adequacy'),
    ).to.equal('adequate');
  });

  it('asks about readings from another time', () => {
    const on = (day: string) =>
      new Draft({ ...blank().context, holter: { day, hasTestData: false, namesSomeoneElse: false } }).with({
        ambulatory: recording(),
      }).warnings;
    expect([on('2026-03-03'), on('2026-05-01')]).to.eql([
      [],
      ['The readings begin on 02/03/2026, but the study is dated 01/05/2026.'],
    ]);
  });

  it('sleeps across midnight, or by day', () => {
    const asleep = (sleep: typeof USUAL_SLEEP) =>
      ['05:59', '06:00', '12:00', '22:00'].map((time) => isAsleep(`2026-03-02T${time}`, sleep));
    expect(asleep(USUAL_SLEEP)).to.eql([true, false, false, true]);
    expect(asleep({ asleepFrom: '06:00', asleepUntil: '14:00' })).to.eql([false, true, true, false]);
  });

  it('charts any readings with real numbers alone', async () => {
    const figure = fc.integer({ min: 0, max: 999 });
    const at = fc.integer({ min: 0, max: 30_000 }).map((minute) => atOf(minutesOf('2026-03-02T00:00') + minute));
    const readings = fc.array(
      fc.record({ at, systolic: figure, diastolic: figure, heartRate: fc.option(figure), excluded: fc.boolean() }),
      { minLength: 1 },
    );
    await fc.assert(
      fc.property(
        readings,
        (each) => !/NaN|undefined|Infinity/.test(ambulatoryChartSvg({ readings: each, failed: 0, ...USUAL_SLEEP })),
      ),
      { seed: 7 },
    );
  });
});

describe('an exercise ECG', () => {
  const test = (entries: object, choices: Record<string, string>) =>
    draftOf({}, { type: 'EXERCISE_STRESS_ECG' })
      .with({ entries: { exerciseMinutes: 9, 'peak.heartRate': 136, ...entries } })
      .choose({ 'stress.protocol': 'bruce', 'stress.symptoms': 'none', ...choices });

  it('gives the percent of predicted rate, the Duke score and the result', () => {
    // At 60 the maximum is 160, and 136 is 85% of it. 9 − 5 × 1 − 4 × 1 = 0.
    const { body } = test({ stDeviation: 1 }, { 'stress.ecg': 'depression', 'stress.symptoms': 'angina' });
    expect(body.conclusions[0]).to.equal('Positive exercise ECG (9 min, 85% of predicted maximum heart rate).');
    expect(body.conclusions).to.include('Duke treadmill score 0 (moderate risk).');
    expect(
      [136, 134].map((rate) => test({ 'peak.heartRate': rate }, { 'stress.ecg': 'negative' }).option('outcome.result')),
    ).to.eql(['negative', 'submaximal']);
  });

  it('leaves a doubtful result to the reader', () => {
    const doubtful = [
      test({ stDeviation: 0.5 }, { 'stress.ecg': 'depression' }),
      test({ stDeviation: 2 }, { 'stress.ecg': 'negative' }),
      test({}, { 'stress.ecg': 'negative', 'stress.symptoms': 'angina' }),
      test({}, { 'stress.ecg': 'depression', 'stress.restingEcg': 'leftBundle' }),
    ];
    for (const draft of doubtful) expect(draft.blocking).to.include('Result is empty.');
  });
});

describe('a Holter-like study', () => {
  it('always has a status of its own family, and stays confirmed or not', () => {
    for (const studyType of keysOf(STUDY_TYPES))
      for (const reportStatus of keysOf(REPORT_STATUSES)) {
        const status = statusFor({ studyType, reportStatus, distributed: true });
        expect(isHolterLike(studyType) ? HOLTER_REPORT_STATUSES : ECHO_REPORT_STATUSES).to.have.property(status);
        expect(isConfirmed(status)).to.equal(isConfirmed(reportStatus));
      }
  });

  it('knows its patient in test data by surname or id, as whole words', () => {
    const patient = { lastName: 'O’Néill', name: 'Ann O’Néill', patientId: '12-34' };
    const texts = ['ONEILL, Ann', "Name: O'Neill", 'ID 12-34', ' \f', 'Ann Oneills 112-34'];
    expect(texts.map((text) => namesSomeoneElse(text, patient))).to.eql([false, false, false, false, true]);
  });

  it('reads an assigned doctor as a prefix, a first name and the rest', () => {
    expect([' dr.  Ann van Dyk', 'Mrs. Jo Lee', 'Drew Barr', 'Dr Lee'].map(parseAssignedDoctor)).to.eql([
      'Dr Ann van Dyk',
      'Mrs Jo Lee',
      'Drew Barr',
      null,
    ]);
  });
});
