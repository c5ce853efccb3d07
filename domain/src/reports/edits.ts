// What a person does to a report. Each gives content that `refresh` then brings up to date.
import { unexpectedValue } from './contradictions.ts';
import { observationsOf, withObservations, type Conclusion, type Observation, type ReportContent } from './content.ts';
import { conclusionFor, observationFor, placeConclusion, refresh } from './draft.ts';
import { word, wordingOf } from './phrase.ts';
import { readerOf, type ReportContext } from './reader.ts';
import { elementsOf, excludes, optionOf, type SentenceSet } from './template.ts';
import { allSegments } from './wall-motion.ts';

const BLANK: Observation = { value: null, sentence: '', conclusion: false, drafted: false };

function withObservation(content: ReportContent, id: string, observation: Observation): ReportContent {
  return withObservations(content, observationsOf(content).set(id, observation));
}

/** With null, the element is emptied and the rules leave it so. */
export function chooseOption(
  content: ReportContent,
  context: ReportContext,
  id: string,
  value: string | null,
): ReportContent {
  const { lookup } = readerOf(content, context);
  const option = optionOf(context.template, id, value);
  const observation = option ? { ...observationFor(value, option, lookup), drafted: false } : BLANK;
  const conclusions = placeConclusion(content.conclusions, id, value, context.template);
  return { ...withObservation(content, id, observation), conclusions };
}

export function typeFinding(content: ReportContent, id: string, sentence: string): ReportContent {
  return withObservation(content, id, { ...(observationsOf(content).get(id) ?? BLANK), sentence });
}

/** Hands the element back to the rules. */
export function restoreDraft(content: ReportContent, id: string): ReportContent {
  const observations = observationsOf(content);
  observations.delete(id);
  return withObservations(content, observations);
}

export function removeConclusion(content: ReportContent, id: string): ReportContent {
  return { ...content, conclusions: content.conclusions.filter((each) => each.id !== id) };
}

export function addConclusion(content: ReportContent, conclusion: Conclusion): ReportContent {
  return { ...content, conclusions: [...content.conclusions, conclusion] };
}

export function toggleConclusion(content: ReportContent, id: string): ReportContent {
  const listed = content.conclusions.some((each) => each.id === id);
  return listed ? removeConclusion(content, id) : addConclusion(content, conclusionFor(id));
}

export function typeConclusion(content: ReportContent, id: string, sentence: string): ReportContent {
  return {
    ...content,
    conclusions: content.conclusions.map((each) => (each.id === id ? { ...each, sentence } : each)),
  };
}

/**
 * Fills the empty elements from a sentence template. It passes over any that the measurements speak against or
 * leave in doubt, so one click cannot call an abnormal heart normal.
 */
export function mergeSentences(
  content: ReportContent,
  context: ReportContext,
  name: string,
  set: SentenceSet,
): ReportContent {
  const elements = elementsOf(context.template);
  const normalPlot = set.normalWallMotion ? context.template.stages.map((stage) => [stage, allSegments('1')]) : [];
  const { rwmaPlotData } = refresh(content, context);
  let merged = refresh({ ...content, rwmaPlotData: { ...Object.fromEntries(normalPlot), ...rwmaPlotData } }, context);
  for (const [id, { value, wording, conclusion }] of Object.entries(set.findings)) {
    const element = elements.get(id);
    const observations = observationsOf(merged);
    if (!element || observations.has(id)) continue;
    const reader = readerOf(merged, context);
    const outcome = reader.outcome(id);
    const doubted = outcome.doubtful || (outcome.option !== null && outcome.option !== value);
    const opposed = [...observations].some(([other, each]) =>
      excludes(context.template, [id, value], [other, each.value]),
    );
    if (doubted || opposed || unexpectedValue(reader, id, value)) continue;

    merged = chooseOption(merged, context, id, value);
    if (wording !== undefined) {
      merged = withObservation(merged, id, { ...BLANK, value, ...word(wording, reader.lookup), edited: true });
    }
    const listed = merged.conclusions.some((each) => each.id === id);
    if (conclusion !== undefined && conclusion !== listed) merged = toggleConclusion(merged, id);
    merged = refresh(merged, context);
  }
  const { lookup } = readerOf(merged, context);
  const added = (set.conclusions ?? [])
    .map((wording, index) => ({ ...word(wording, lookup), id: `own-${name.slice(0, 100)}-${index}`, edited: true }))
    .filter((each) => !merged.conclusions.some(({ id }) => id === each.id));
  return {
    ...merged,
    conclusions: [...merged.conclusions, ...added],
    recommendations: merged.recommendations || (set.recommendations ?? ''),
    sentenceTemplate: name,
  };
}

/** What a person chose and typed in this report, to be used again. Numbers stay placeholders. */
export function sentencesOf(content: ReportContent): SentenceSet {
  const own = [...observationsOf(content)].filter(([, each]) => !each.drafted && each.sentence.trim() !== '');
  return {
    findings: Object.fromEntries(
      own.map(([id, each]) => [
        id,
        { value: each.value, conclusion: each.conclusion, ...(each.edited && { wording: wordingOf(each) }) },
      ]),
    ),
    conclusions: content.conclusions.filter((each) => each.writtenFor === undefined).map(wordingOf),
    recommendations: content.recommendations,
  };
}
