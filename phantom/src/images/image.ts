import type { UltrasoundRegion } from '@chordae/domain/images/clip.ts';
import type { Point } from '../anatomy/geometry.ts';

/** Something in an image whose true size is known, and the points (in pixels) at which to measure it. */
export interface Target {
  /** From 1. */
  frame: number;
  points: Point[];
  value: number;
  unit: string;
}

/** All that is known of an image without painting it. */
export interface ImagePlan {
  frameCount: number;
  frameTimeMs: number;
  rWaveTimesMs: number[];
  regions: UltrasoundRegion[];
  targets: Record<string, Target>;
  /** One JPEG for each frame. */
  render: () => Promise<Buffer[]>;
}
