import type { ViewerTool } from '../measurements/entry.ts';

/** Column and row in the stored image. Whole numbers are the centres of pixels, from 0 at the top left. */
export type ImagePoint = [x: number, y: number];

/** What a reader drew on a frame to take a reading. */
export interface Drawing {
  /** Shared by the readings of one trace, which change and go together. */
  id: string;
  tool: ViewerTool;
  points: ImagePoint[];
  /** The points that were clicked, where `points` is a smooth curve through them. Only for editing it again. */
  handles?: ImagePoint[];
}

/** Far more than a trace round the largest chamber on the largest screen has. */
export const MAX_DRAWING_POINTS = 4000;

/** Why there is no number, in words for the reader. */
export interface Refusal {
  problem: string;
}

/** A drawing in its place, with the measurement that it stands for. */
export interface AssignedDrawing extends Drawing {
  studyFileId: string;
  /** From 1. */
  frame: number;
  name: string;
  stage: string | null;
}
