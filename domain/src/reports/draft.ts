import { observationsOf, withObservations, type Conclusion, type Observation, type ReportContent } from './content.ts';
import { settle, word, type Lookup, type Phrase } from './phrase.ts';
import { readerOf, type ReportContext } from './reader.ts';
import { elementsOf, optionOf, type Option, type Template } from './template.ts';

export function observationFor(value: string | null, option: Option, lookup: Lookup): Observation {
  return { value, ...word(option.sentence, lookup), conclusion: false, drafted: true };
}

/** `refresh` words it. */
export function conclusionFor(id: string, value: string | null = null): Conclusion {
  return { id, sentence: '', writtenFor: value };
}

/** Lists an element's new option among the conclusions, graver findings first. A reworded one is left alone. */
export function placeConclusion(
  conclusions: Conclusion[],
  id: string,
  value: string | null,
  template: Template,
): Conclusion[] {
  if (conclusions.some((each) => each.id === id && each.edited)) return conclusions;
  const others = conclusions.filter((each) => each.id !== id);
  const option = optionOf(template, id, value);
  if (!option?.conclusion) return others;
  const lighter = others.findIndex((each) => {
    const listed = optionOf(template, each.id, each.writtenFor);
    return listed !== undefined && (listed.weight ?? 0) < (option.weight ?? 0);
  });
  return others.toSpliced(lighter === -1 ? others.length : lighter, 0, conclusionFor(id, value));
}

function conclusionPhrase(observation: Observation, option: Option | undefined, lookup: Lookup): Phrase {
  if (!observation.edited && typeof option?.conclusion === 'string') return word(option.conclusion, lookup);
  return { sentence: observation.sentence, output: observation.output, edited: false };
}

/**
 * Brings a report up to date with the measurements. The rules fill, change and empty the elements that are theirs,
 * and every live number follows; what a person chose or typed is kept. The cart's wall scores start an empty plot.
 */
export function refresh(given: ReportContent, context: ReportContext): ReportContent {
  const { template, cartScores } = context;
  const fromCart = Object.entries(cartScores).filter(([stage]) => template.stages.includes(stage));
  const content = { ...given, rwmaPlotData: { ...Object.fromEntries(fromCart), ...given.rwmaPlotData } };
  const elements = elementsOf(template);
  const { lookup, outcome } = readerOf(content, context);

  const observations = new Map<string, Observation>();
  for (const [id, each] of observationsOf(content)) {
    const phrase = settle(each, lookup);
    const drafted = each.drafted && !phrase.edited;
    if (!drafted || elements.has(id)) observations.set(id, { ...each, ...phrase, drafted });
  }
  let conclusions = content.conclusions.map((each): Conclusion => ({ ...each, ...settle(each, lookup) }));

  // Findings stand still under a report that is being edited as one text, so the checks can compare the two.
  for (const id of content.plainText ? [] : elements.keys()) {
    const before = observations.get(id);
    if (before && !before.drafted) continue;
    const { option: proposed, needsAcceptance } = outcome(id);
    const value = needsAcceptance ? null : proposed;
    const option = optionOf(template, id, value);
    if (option) observations.set(id, observationFor(value, option, lookup));
    else observations.delete(id);
    if (value !== (before?.value ?? null)) conclusions = placeConclusion(conclusions, id, value, template);
  }

  conclusions = conclusions.flatMap((each) => {
    if (each.edited || each.writtenFor === undefined) return each;
    const observation = observations.get(each.id);
    if (!observation || !elements.has(each.id)) return [];
    const option = optionOf(template, each.id, observation.value);
    const phrase = conclusionPhrase(observation, option, lookup);
    return phrase.sentence ? { id: each.id, ...phrase, writtenFor: observation.value } : [];
  });
  const concluded = new Set(conclusions.map((each) => each.id));
  for (const [id, each] of observations) each.conclusion = concluded.has(id);

  const plainText = content.plainText && settle(content.plainText, lookup);
  return { ...withObservations(content, observations), conclusions, plainText };
}
