export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** An instant, as rows hold them, that many milliseconds ahead. Negative is past. */
export const fromNow = (ms: number): string => new Date(Date.now() + ms).toISOString();

export const nowIso = (): string => fromNow(0);
