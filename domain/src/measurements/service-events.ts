import { CATALOGUE, isMeasurementKey, type MeasurementKey } from './catalogue.ts';
import { checkValue } from './checked-value.ts';
import { convert } from './units.ts';

/** What a site's measurement service offers for a study. */
export interface ServiceOffer {
  name: string;
  hasViewer: boolean;
  takesStudies: boolean;
}

/** As `/viewport/us2auth` answers. */
export interface ViewerSession {
  /** The only origin that is sent `auth`, and the only one that is listened to. */
  origin: string;
  codeMap: Record<string, string>;
  auth: { type: 'auth'; token: string; expiresAt: string; studyInstanceUid: string };
}

export type ServiceReading = { name: MeasurementKey; value: number } | { problem: string };

/** A `create` message of the service's viewer, in the catalogue's unit. Others give nothing. */
export function readServiceEvent(message: unknown, { codeMap, auth }: ViewerSession): ServiceReading | undefined {
  const { type, studyInstanceUid, code, value, unit } = (message ?? {}) as Record<string, unknown>;
  if (type !== 'create') return undefined;
  if (studyInstanceUid !== auth.studyInstanceUid)
    return { problem: 'A measurement that does not name this study was left out.' };
  const given = typeof code === 'string' || typeof code === 'number' ? String(code).slice(0, 64) : '';
  const name = Object.hasOwn(codeMap, given) ? codeMap[given]! : '';
  if (!isMeasurementKey(name)) return { problem: `Code ${given || '(none)'} is not in the service’s code map.` };
  const { label, computed, unit: ownUnit } = CATALOGUE[name];
  if (computed) return undefined;
  if (typeof value !== 'number') return { problem: `${label} came without a number.` };
  // Only a length has a unit that goes without saying.
  const usualUnit = convert(1, 'mm', ownUnit) === undefined ? '' : 'mm';
  const checked = checkValue(name, value, typeof unit === 'string' ? unit.slice(0, 16) : usualUnit);
  return 'problem' in checked ? { problem: checked.problem } : { name, value: checked.value };
}
