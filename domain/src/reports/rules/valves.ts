import type { Grade } from '../../measurements/adult-ranges.ts';
import { adultGrade } from '../../measurements/assess.ts';
import type { Reader } from '../reader.ts';
import { forAdults, gradeOf, NOTHING, ungraded, type Rule } from './outcome.ts';

/** The band alone, since a small valve area matters even where the velocity is low. */
function bandOf(reader: Reader, name: string): Grade | undefined {
  const found = reader.measured(name);
  return found && adultGrade(found.key, found.value, reader.subject);
}

export const aorticStenosis: Rule = forAdults((reader) => {
  const [velocity, gradient, area] = ['avVmax', 'avMeanGradient', 'ava'].map((name) => bandOf(reader, name));
  if (!velocity) return gradient || area ? ungraded('Grading needs the peak aortic velocity.') : NOTHING;
  if (area === 'SEVERE' && (gradient ?? velocity) !== 'SEVERE') {
    const option = gradeOf(reader, 'strokeVolumeIndex') === 'LOW' ? 'lowFlow' : 'lowGradient';
    return { option, why: 'The area is in the severe range and the gradient is not.' };
  }
  const discordant = { option: 'discordant', why: 'Velocity, gradient and area fall in different grades.' };
  if (velocity === 'NORMAL') return gradient && gradient !== 'MILD' ? discordant : { option: 'none' };
  const grades = new Set([velocity, gradient ?? velocity, area ?? velocity]);
  if (grades.size === 1) return { option: velocity.toLowerCase() };
  return grades.has('SEVERE') ? discordant : { option: 'mildToModerate' };
});

export const mitralStenosis: Rule = forAdults((reader) => {
  const { limits } = reader.template.rules;
  const measures = ['mvaPlanimetry', 'mvaPht', 'mvaVti'].filter((name) => reader.measured(name));
  const severe = measures.filter((name) => gradeOf(reader, name) === 'SEVERE');
  const gradient = reader.number('mvMeanGradient');
  const raised = gradient !== undefined && gradient >= limits.raisedMitralGradientFrom;
  const discordant = { option: 'discordant', why: 'The valve areas and the gradient do not agree.' };
  if (severe.length > 0) {
    return severe.length === measures.length && (raised || gradient === undefined) ? { option: 'severe' } : discordant;
  }
  if (raised)
    return measures.length > 0 && gradient >= limits.severeMitralGradientFrom
      ? discordant
      : { option: 'raisedGradient' };
  return (reader.number('mva') ?? Infinity) <= limits.reducedMitralAreaUpTo ? { option: 'notSevere' } : NOTHING;
});
