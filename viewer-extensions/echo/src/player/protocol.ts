import type { Clip } from '@chordae/domain/images/clip.ts';

/** How one cell plays. */
export interface CellSettings {
  /** Screen pixels for each pixel of the clip, which decides how finely its frames are decoded. */
  scale: number;
  playing: boolean;
  /** 1 is the recorded speed, or for cells that beat together the speed of the slowest heart. */
  speed: number;
  beatsTogether: boolean;
  /** The cell in focus is fetched and decoded first. */
  focused: boolean;
}

/** A clip with the scale at which it is shown, or will be. */
export interface ScaledClip {
  clip: Clip;
  scale: number;
}

/** What the page tells the playback worker. A cell goes by its clip's id, and frames count from 1. */
export type PlayerRequest =
  | { type: 'attach'; clip: Clip; canvas: OffscreenCanvas; settings: CellSettings }
  | { type: 'detach'; id: string }
  | { type: 'configure'; id: string; settings: CellSettings }
  | { type: 'seek'; id: string; frame: number }
  | { type: 'step'; id: string; by: number }
  | { type: 'retry'; id: string }
  | { type: 'preload'; clips: ScaledClip[] }
  | { type: 'forget'; except: string[] };

export interface LoadFailure {
  message: string;
  /** The HTTP status, where the server refused. */
  status?: number;
}

export type PlayerEvent =
  | { type: 'drawn'; frames: [id: string, frame: number][] }
  | { type: 'loading'; id: string; fraction: number; failure: LoadFailure | null };
