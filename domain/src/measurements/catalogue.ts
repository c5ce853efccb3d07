import { type Definition, type ViewerTool } from './entry.ts';
import { FORMULAS, type Formula } from './formulas.ts';
import { AORTA, ATRIA, GENERAL, RIGHT_VENTRICLE } from './groups/chambers.ts';
import { LV_2D, LV_M_MODE, LV_VOLUMES } from './groups/left-ventricle.ts';
import { AORTIC_VALVE, MITRAL_VALVE, PULMONARY_VALVE, PULMONARY_VEINS, TRICUSPID_VALVE } from './groups/valves.ts';

const DEFINITIONS = {
  'Left Ventricle M-Mode': LV_M_MODE,
  'Left Ventricle 2D': LV_2D,
  'Left Ventricle Volumes / Strain': LV_VOLUMES,
  'Right Ventricle': RIGHT_VENTRICLE,
  Atria: ATRIA,
  Aorta: AORTA,
  'Aortic Valve': AORTIC_VALVE,
  'Mitral Valve': MITRAL_VALVE,
  'Pulmonary Veins': PULMONARY_VEINS,
  'Tricuspid Valve': TRICUSPID_VALVE,
  'Pulmonary Valve': PULMONARY_VALVE,
  General: GENERAL,
};

export type Group = keyof typeof DEFINITIONS;
export type MeasurementKey = { [G in Group]: keyof (typeof DEFINITIONS)[G] }[Group];

export interface CatalogueEntry extends Definition {
  key: MeasurementKey;
  group: Group;
  /** The ways to work it out, best first. */
  formulas: Formula[];
  /** Nobody types or draws it. */
  computed: boolean;
}

/** These have a formula, but a reading of their own comes first. */
const ALSO_MEASURED: MeasurementKey[] = ['lvedvBiplane', 'lvesvBiplane', 'laVolumeBiplane', 'ivcCollapse', 'rap'];

export const GROUPS = Object.keys(DEFINITIONS) as Group[];

/** Every measurement, in the order of display. */
export const ENTRIES: CatalogueEntry[] = GROUPS.flatMap((group) =>
  (Object.entries(DEFINITIONS[group]) as [MeasurementKey, Definition][]).map(([key, definition]) => ({
    ...definition,
    key,
    group,
    formulas: FORMULAS[key] ?? [],
    computed: key in FORMULAS && !ALSO_MEASURED.includes(key),
  })),
);

export const CATALOGUE = Object.fromEntries(ENTRIES.map((entry) => [entry.key, entry])) as Record<
  MeasurementKey,
  CatalogueEntry
>;

export function isMeasurementKey(name: string): name is MeasurementKey {
  return Object.hasOwn(CATALOGUE, name);
}

export function entriesDrawnWith(tool: ViewerTool): CatalogueEntry[] {
  return ENTRIES.filter((entry) => entry.tools?.includes(tool));
}

/** The other readings that one VTI trace gives. */
export const TRACE_COMPANIONS: Partial<Record<MeasurementKey, { peak: MeasurementKey; mean?: MeasurementKey }>> = {
  lvotVti: { peak: 'lvotVmax', mean: 'lvotMeanGradient' },
  avVti: { peak: 'avVmax', mean: 'avMeanGradient' },
  mvVti: { peak: 'mvVmax', mean: 'mvMeanGradient' },
  mrVti: { peak: 'mrVmax' },
  tvVti: { peak: 'tvVmax', mean: 'tvMeanGradient' },
  pvVti: { peak: 'pvVmax', mean: 'pvMeanGradient' },
  rvotVti: { peak: 'rvotVmax' },
};

/** Everything that is worked out from this measurement, directly or through others. */
export function dependantsOf(key: MeasurementKey): MeasurementKey[] {
  const direct = ENTRIES.filter((entry) => entry.formulas.some(({ inputs }) => key in inputs));
  return [...new Set(direct.flatMap((entry) => [entry.key, ...dependantsOf(entry.key)]))];
}
