import type { Clip } from '@chordae/domain/images/clip.ts';
import { CATALOGUE, isMeasurementKey, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { useState } from 'react';
import type { MeasuringRequest } from '../reading/state.ts';
import type { Sketch } from './sketch.ts';
import { toolMeant } from './tool-choice.ts';

/** What the reader has asked for since the last request. */
export interface Intent {
  request: MeasuringRequest;
  wanted: ViewerTool;
  /** The clip on which the tool was picked by hand. On any other it gives way to what suits that one. */
  pickedOn?: string;
  /** The measurement that the next drawing is for. */
  target: MeasurementKey | null;
  /** Undefined while the request's own reading is the one selected. */
  selectedId?: string | null;
  lastRemoved?: Sketch;
}

function intentOf(request: MeasuringRequest): Intent {
  const target = request.type === 'measure' && isMeasurementKey(request.key) ? request.key : null;
  const wanted = request.type === 'tool' ? request.tool : target && CATALOGUE[target].tools?.[0];
  return { request, target, wanted: wanted ?? 'distance' };
}

export function useIntent(request: MeasuringRequest): [Intent, (changes: Partial<Intent>) => void] {
  const [intent, setIntent] = useState(() => intentOf(request));
  if (intent.request !== request) setIntent(intentOf(request));
  return [intent, (changes: Partial<Intent>) => setIntent((last) => ({ ...last, ...changes }))];
}

/** Where to measure: of the clips that can give what is asked for, the one in view or else the next, by preference. */
export function clipToMeasure(
  request: MeasuringRequest,
  inView: Clip,
  clips: Clip[],
  isPreferred: (clip: Clip) => boolean,
): Clip {
  const from = clips.indexOf(inView);
  const onward = [...clips.slice(from), ...clips.slice(0, from)];
  const suitable = onward.filter((clip: Clip) => clip.problem === null && toolInHand(intentOf(request), clip));
  return suitable.find(isPreferred) ?? suitable[0] ?? inView;
}

/** The tool that the left button has on this clip. There is none where the clip cannot give what is wanted. */
export function toolInHand({ wanted, pickedOn, target }: Intent, clip: Clip): ViewerTool | null {
  if (pickedOn === clip.studyFileId) return wanted;
  if (!target) return toolMeant(clip, wanted);
  return [wanted, ...(CATALOGUE[target].tools ?? [])].find((tool) => toolMeant(clip, tool) === tool) ?? null;
}
