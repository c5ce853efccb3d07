import type { Grade } from '../../measurements/adult-ranges.ts';
import { forAdults, gradeOf, isRaised, NOTHING, ungraded, type Rule } from './outcome.ts';

const RANKS: Record<Grade, number> = {
  LOW: -1,
  NORMAL: 0,
  BORDERLINE: 1,
  HIGH: 1,
  MILD: 1,
  ABNORMAL: 2,
  MODERATE: 2,
  SEVERE: 3,
};

/** Takes the grade of the best measure, unless the others disagree with it. */
export const graded: Rule = forAdults((reader, { measures = [], grades, spread = 0 }) => {
  const assessments = measures.flatMap((name) => reader.measured(name)?.assessment ?? []);
  const [best, ...others] = assessments.flatMap(({ grade }) => grade ?? []);
  if (!best)
    return ungraded(assessments[0]?.reason ?? 'A volume is graded by its index, which needs height and weight.');
  if (others.some((grade) => Math.abs(RANKS[grade] - RANKS[best]) > spread)) {
    return { option: 'discordant', why: 'The measures fall in different grades.' };
  }
  return { option: grades?.[best] ?? best.toLowerCase() };
});

/** States a value whose own element has no grade. */
export const statedValue: Rule = (reader, { measures = [], standsInFor = '' }) =>
  measures.some((name) => reader.measured(name)) && reader.choice(standsInFor) === null
    ? { option: 'stated' }
    : NOTHING;

export const geometry: Rule = forAdults((reader, { measures = [] }) => {
  const reason = measures.map((name) => reader.measured(name)?.assessment.reason).find(Boolean);
  if (reason) return ungraded(reason);
  const walls = ['septum', 'posteriorWall'].map((name) => gradeOf(reader, name));
  const [mass, relativeWall] = [gradeOf(reader, 'massIndex'), gradeOf(reader, 'relativeWall')];
  if (!mass || !relativeWall) {
    const why = 'Geometry needs the mass index, and so the cavity, both walls, height and weight.';
    if (walls.some(isRaised)) return { option: 'thickWalls', why };
    return walls.every((grade) => grade === 'NORMAL') ? { option: 'normalWalls', why } : { option: null, why };
  }
  const concentric = isRaised(relativeWall);
  if (isRaised(mass)) return { option: mass.toLowerCase() + (concentric ? 'Concentric' : 'Eccentric') };
  if (concentric) return { option: 'concentricRemodelling' };
  return { option: walls.some((grade) => grade === 'MODERATE' || grade === 'SEVERE') ? 'thickWalls' : 'normal' };
});

/** A normal index never excuses a large diameter: in a heavy patient it would hide an aneurysm. */
export const aorta: Rule = forAdults((reader, { measures: [diameter = '', index = ''] = [] }) => {
  const grade = gradeOf(reader, diameter);
  if (!grade) return ungraded(reader.measured(diameter)?.assessment.reason);
  if (grade === 'HIGH') return { option: 'abnormal' };
  return { option: gradeOf(reader, index) === 'HIGH' ? 'largeForSize' : 'normal' };
});

export const rightPressure: Rule = forAdults((reader) => {
  const pressure = reader.number('rvsp');
  const limit = reader.template.rules.limits.raisedRvspFrom;
  if (pressure !== undefined && reader.measured('rap')) return { option: pressure >= limit ? 'raised' : 'normal' };
  if (!reader.measured('trVmax')) return NOTHING;
  const why = 'The systolic pressure needs a right atrial pressure, typed or from the inferior vena cava.';
  return { option: isRaised(gradeOf(reader, 'trVmax')) ? 'raisedVelocity' : 'gradientOnly', why };
});

const CAVA_BY_PRESSURE: Record<number, string> = { 3: 'normal', 8: 'intermediate', 15: 'raised' };

export const cava: Rule = forAdults((reader) => {
  const pressure = reader.measured('rap');
  return { option: (pressure?.source === 'COMPUTED' && CAVA_BY_PRESSURE[pressure.value]) || null };
});

export const zScore: Rule = (reader, { measures: [name = ''] = [] }) => {
  const assessment = reader.measured(name)?.assessment;
  if (!assessment) return NOTHING;
  if (assessment.zScore === undefined) return ungraded(assessment.reason ?? 'Z-scores are given under 18 years only.');
  if (assessment.grade === 'NORMAL') return { option: 'normal' };
  return { option: assessment.zScore > 0 ? 'large' : 'small' };
};
