/** In Hounsfield units. */
export interface CtWindow {
  level: number;
  width: number;
}

export const CORONARY_WINDOW: CtWindow = { level: 300, width: 800 };

export const CT_WINDOWS: Record<string, CtWindow> = {
  Coronary: CORONARY_WINDOW,
  Stent: { level: 400, width: 1500 },
  'Soft tissue': { level: 40, width: 400 },
  Lung: { level: -600, width: 1500 },
  // White from Agatston's threshold, and black below it.
  '≥130 HU': { level: 130, width: 2 },
};

/** The values at which black ends and white begins, by DICOM PS3.3 C.11.2.1.2.1. */
export function rangeOf({ level, width }: CtWindow): { lower: number; upper: number } {
  return { lower: level - width / 2, upper: level + width / 2 - 1 };
}

/** From 0 for black to 255 for white. */
export function greysOf(values: Int16Array, window: CtWindow): Uint8ClampedArray {
  const { lower, upper } = rangeOf(window);
  const gain = 255 / Math.max(upper - lower, Number.EPSILON);
  return new Uint8ClampedArray(values.length).map((_, at) => (values[at]! - lower) * gain);
}
