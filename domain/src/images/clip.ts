import type { SliceFacts } from '../ct/slice-facts.ts';

/** One item of Sequence of Ultrasound Regions (0018,6011), with DICOM's own codes and signs. */
export interface UltrasoundRegion {
  spatialFormat: number;
  dataType: number;
  flags: number;
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  /** Relative to the region's corner. */
  referenceX: number | null;
  referenceY: number | null;
  referenceValueX: number | null;
  referenceValueY: number | null;
  unitsX: number;
  unitsY: number;
  deltaX: number;
  deltaY: number;
}

/** Where a clip belongs in a stress protocol. */
export interface StressLabel {
  stageNumber: number | null;
  stageName: string | null;
  viewNumber: number | null;
  viewName: string | null;
}

export interface StressTags extends StressLabel {
  stageCount: number | null;
  viewCount: number | null;
}

/** A loop or a still, as the viewer needs it. */
export interface Clip {
  studyFileId: string;
  studyInstanceUid: string;
  seriesInstanceUid: string;
  sopInstanceUid: string;
  modality: string;
  seriesDescription: string | null;
  /** The address of a small picture of the first frame. */
  thumbnail: string;
  rows: number;
  columns: number;
  /** A pixel's height divided by its width. */
  pixelAspect: number;
  frameCount: number;
  /** How long each frame is shown. Empty for a still. */
  frameDurationsMs: number[];
  heartRate: number | null;
  /** From the start of the first frame. */
  rWaveTimesMs: number[];
  regions: UltrasoundRegion[];
  stress: StressTags;
  /** Only a CT cross-section has it. */
  slice?: SliceFacts;
  /** Why it cannot be shown, where it cannot. */
  problem: string | null;
  /** Only while it is in the archive. */
  archived?: { studyId: string; status: 'ARCHIVED' | 'RESTORING' };
}
