import type { Clip } from '../images/clip.ts';

/** A stage or a view of a stress protocol. */
export interface StressLabel {
  number: number;
  name: string;
}

export interface StressGrid {
  stages: StressLabel[];
  views: StressLabel[];
  /** The clips that have both a stage and a view, in acquisition order. */
  placed: PlacedClip[];
}

export interface PlacedClip {
  clip: Clip;
  stage: StressLabel;
  view: StressLabel;
}

interface Tag {
  number: number | null;
  name: string | null;
  count: number | null;
}

const DEFAULT_STAGES = ['Baseline', 'Peak', 'Post', 'Recovery'];
const DEFAULT_VIEW_COUNT = 6;
/** Some carts send the size of their protocol's memory (20, say) as its count. */
const LARGEST_BELIEVED_COUNT = 9;

const stageTag = ({ stress }: Clip): Tag => ({
  number: stress.stageNumber,
  name: stress.stageName,
  count: stress.stageCount,
});
const viewTag = ({ stress }: Clip): Tag => ({
  number: stress.viewNumber,
  name: stress.viewName,
  count: stress.viewCount,
});

/** Names and counts come from the DICOM tags, then the site's stage labels, then the defaults. */
export function stressGrid(clips: Clip[], siteStages: string[]): StressGrid {
  const stageTags = clips.map(stageTag);
  const viewTags = clips.map(viewTag);
  const stageCount = taggedCount(stageTags) ?? (siteStages.length || DEFAULT_STAGES.length);
  // A list of another length describes another protocol, and would call a low dose "Peak".
  const highest = Math.max(stageCount, ...stageTags.map((tag: Tag) => tag.number ?? 0));
  const stageNames = [siteStages, DEFAULT_STAGES].find((names: string[]) => names.length === highest) ?? [];
  const stages = labelsOf(stageTags, stageCount, stageNames, 'Stage');
  const views = labelsOf(viewTags, taggedCount(viewTags) ?? DEFAULT_VIEW_COUNT, [], 'View');
  const placed = clips.flatMap((clip: Clip) => {
    const stage = labelFor(stages, stageTag(clip));
    const view = labelFor(views, viewTag(clip));
    return stage && view ? [{ clip, stage, view }] : [];
  });
  return { stages, views, placed };
}

export function capturesAt({ placed }: StressGrid, stage: StressLabel, view: StressLabel): Clip[] {
  return placed
    .filter((entry: PlacedClip) => entry.stage.number === stage.number && entry.view.number === view.number)
    .map((entry: PlacedClip) => entry.clip);
}

export function hasStagesToCompare({ placed }: StressGrid): boolean {
  return new Set(placed.map(({ stage }: PlacedClip) => stage.number)).size > 1;
}

function taggedCount(tags: Tag[]): number | undefined {
  const counts = tags.map((tag: Tag) => tag.count ?? 0).filter((count: number) => count <= LARGEST_BELIEVED_COUNT);
  return Math.max(0, ...counts) || undefined;
}

function labelsOf(tags: Tag[], count: number, knownNames: string[], noun: string): StressLabel[] {
  const names = new Map<number, string | null>();
  for (const { number, name } of tags) if (number !== null) names.set(number, names.get(number) ?? name);
  // A few carts count from 0, and some send names without numbers, which then go in order of acquisition.
  const first = names.has(0) ? 0 : 1;
  for (const { number, name } of tags) {
    if (number !== null || name === null || [...names.values()].includes(name)) continue;
    names.set(Math.max(first - 1, ...names.keys()) + 1, name);
  }
  for (let number = first; number < first + count; number++) names.set(number, names.get(number) ?? null);
  return [...names]
    .map(([number, name]: [number, string | null]) => ({
      number,
      name: name ?? knownNames[number - first] ?? `${noun} ${number - first + 1}`,
    }))
    .toSorted((a: StressLabel, b: StressLabel) => a.number - b.number);
}

function labelFor(labels: StressLabel[], { number, name }: Tag): StressLabel | undefined {
  return labels.find((label: StressLabel) => (number === null ? label.name === name : label.number === number));
}
