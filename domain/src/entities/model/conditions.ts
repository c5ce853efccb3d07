export const COMPARISONS = [
  'equal',
  'notEqual',
  'in',
  'notIn',
  'greaterThan',
  'greaterThanOrEqual',
  'lessThan',
  'lessThanOrEqual',
  'contains',
  'startsWith',
  'endsWith',
  'like',
] as const;
export type Comparison = (typeof COMPARISONS)[number];

export interface Condition {
  /** A field, or one that relations lead to: `patient.site.siteName`. */
  path: string;
  /** `equal` unless given. */
  comparison?: Comparison | null;
  value?: unknown;
}

/** Which of an entity's rows a call is about. Every part narrows. */
export interface Selector {
  /** A row must meet one condition of every group. */
  conditions?: Condition[][] | null;
  searchStr?: string | null;
  /** Whose days a searched date means. */
  timeZone?: string | null;
  ids?: string[] | null;
  excludedIds?: string[] | null;
}
