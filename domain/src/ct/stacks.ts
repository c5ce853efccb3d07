import type { Clip } from '../images/clip.ts';
import type { SliceFacts } from './slice-facts.ts';
import { cross, dot, mainAxis, reversed, type Vector } from './vector.ts';

export interface Slice {
  studyFileId: string;
  /** From 1. */
  frame: number;
  position: Vector;
}

/** Parallel slices that are scrolled through as one item. */
export interface Stack extends Clip {
  slice: SliceFacts;
  /** From head to feet, from front to back, or from right to left. */
  slices: Slice[];
  /** The direction in which they follow one another. */
  onward: Vector;
}

type SliceFile = Clip & { slice: SliceFacts };
type FiledSlice = Slice & { file: SliceFile };

export const isStack = (clip: Clip | null | undefined): clip is Stack => Boolean(clip && 'slices' in clip);

const isSliceFile = (clip: Clip): clip is SliceFile => clip.slice !== undefined && clip.problem === null;

function geometryOf({ seriesInstanceUid, rows, columns, slice }: SliceFile): string {
  const rounded = [...slice.across, ...slice.down, ...slice.spacing].map((value: number) => Math.round(value * 1000));
  return [seriesInstanceUid, rows, columns, slice.phase, slice.isHounsfield, ...rounded].join();
}

function onwardOf({ across, down }: SliceFacts): Vector {
  const normal = cross(across, down);
  const axis = mainAxis(normal);
  return normal[axis] > 0 === (axis === 2) ? reversed(normal) : normal;
}

/** A series that passes through the same places again, as at each phase of the beat, gives a stack for each pass. */
function passesOf(files: SliceFile[], onward: Vector): FiledSlice[][] {
  const visits = new Map<number, number>();
  const slices = files.flatMap((file: SliceFile) =>
    file.slice.positions.map((position, index) => ({
      file,
      studyFileId: file.studyFileId,
      frame: index + 1,
      position,
    })),
  );
  const passes = Map.groupBy(slices, ({ position }: FiledSlice) => {
    const place = Math.round(dot(position, onward) * 100);
    visits.set(place, (visits.get(place) ?? 0) + 1);
    return visits.get(place);
  });
  return [...passes.values()];
}

function stacksOf(files: SliceFile[]): Stack[] {
  const { slice, seriesDescription } = files[0]!;
  const onward = onwardOf(slice);
  return passesOf(files, onward).map((pass: FiledSlice[], index: number, { length }: FiledSlice[][]) => {
    const { studyFileId, frame } = pass[0]!;
    const ordered = pass.toSorted((a: Slice, b: Slice) => dot(a.position, onward) - dot(b.position, onward));
    const words = [
      seriesDescription,
      slice.phase !== null && `${slice.phase}%`,
      length > 1 && `${index + 1}/${length}`,
    ];
    return {
      ...ordered[Math.floor(ordered.length / 2)]!.file,
      // Named after the first to be acquired, so that it keeps its name while the others arrive.
      studyFileId: frame === 1 ? studyFileId : `${studyFileId}-${frame}`,
      seriesDescription: words.filter(Boolean).join(' · '),
      frameCount: ordered.length,
      slices: ordered.map(({ file: _, ...own }: FiledSlice) => own),
      onward,
    };
  });
}

/** What a study is paged through: its loops and stills as they are, and its CT slices in stacks. */
export function readingList(clips: Clip[]): Clip[] {
  const groups = Map.groupBy(clips, (clip: Clip) => (isSliceFile(clip) ? geometryOf(clip) : clip));
  return [...groups.values()].flatMap((group: Clip[]) => (group.every(isSliceFile) ? stacksOf(group) : group));
}

/** A CT opens on its finest series, never on the scout that came first. */
export function mainStack(clips: Clip[]): Stack | undefined {
  return clips.filter(isStack).toSorted((a: Stack, b: Stack) => b.frameCount - a.frameCount)[0];
}
