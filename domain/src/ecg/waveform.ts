// DICOM's Waveform and Waveform Annotation modules, PS3.3 C.10.9 and C.10.10.
import { sumBy } from 'es-toolkit/math';
import { itemsOf, numberOf, positiveOf, textOf, type DicomDataset } from '../images/dataset.ts';
import { TAGS, type Keyword } from '../images/tags.ts';
import { endOf, microvoltsIn, type Trace } from './trace.ts';

interface TraceGroup {
  label: string;
  seconds: number;
  traces: Trace[];
}

export interface RestingEcg {
  /** The rhythm first, then what the cart derived from it, such as a median beat. */
  groups: TraceGroup[];
  /** The cart's own numbers and words. */
  measurements: { label: string; value: number; unit: string }[];
  statements: string[];
  filter: string | null;
}

/** 12-lead, general, ambulatory and 32-bit general ECG. */
export const isEcgWaveform = (sopClassUid: string | null): boolean =>
  /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.9\.1\.[1-4]$/.test(sopClassUid ?? '');

const MAX_WAVEFORM_SAMPLES = 2_000_000;
/** A thousand times an R wave. */
const VOLT_IN_MICROVOLTS = 1e6;

/** By the number that SCP-ECG (`5.6.3-9-61`) and MDC (`2:61`) share. */
const LEADS = new Map([
  ...['I', 'II', 'V1', 'V2', 'V3', 'V4', 'V5', 'V6'].map((lead, index) => [index + 1, lead] as const),
  ...['III', 'aVR', 'aVL', 'aVF'].map((lead, index) => [index + 61, lead] as const),
]);

/** Einthoven's and Goldberger's leads, as so much of I and of II. Many carts store only those two. */
const FROM_I_AND_II = { III: [-1, 1], aVR: [-0.5, -0.5], aVL: [1, -0.5], aVF: [-0.5, 1] } as const;

const SAMPLE_TYPES = new Map<string | null, { bytes: number; read: (view: DataView, at: number) => number }>([
  ['SB', { bytes: 1, read: (view, at) => view.getInt8(at) }],
  ['UB', { bytes: 1, read: (view, at) => view.getUint8(at) }],
  ['SS', { bytes: 2, read: (view, at) => view.getInt16(at, true) }],
  ['US', { bytes: 2, read: (view, at) => view.getUint16(at, true) }],
  ['SL', { bytes: 4, read: (view, at) => view.getInt32(at, true) }],
]);

function codeOf(dataset: DicomDataset, keyword: Keyword, part: 'CodeValue' | 'CodeMeaning'): string | null {
  return textOf(itemsOf(dataset, keyword)[0] ?? {}, part);
}

function bytesOf(dataset: DicomDataset, keyword: Keyword): DataView {
  const text = atob(dataset[TAGS[keyword]]?.InlineBinary ?? '');
  return new DataView(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)).buffer);
}

function leadOf(channel: DicomDataset, index: number): string {
  const [, number] = /^(?:5\.6\.3-9-|2:)(\d+)$/.exec(codeOf(channel, 'ChannelSourceSequence', 'CodeValue') ?? '') ?? [];
  const named = textOf(channel, 'ChannelLabel') ?? codeOf(channel, 'ChannelSourceSequence', 'CodeMeaning');
  return LEADS.get(Number(number)) ?? named?.replace(/^lead /i, '') ?? `Channel ${index + 1}`;
}

function tracesOf(group: DicomDataset): Trace[] {
  const channels = itemsOf(group, 'ChannelDefinitionSequence');
  const [count, rate] = [positiveOf(group, 'NumberOfWaveformSamples'), positiveOf(group, 'SamplingFrequency')];
  if (!count || !rate || rate < 1 || channels.length !== numberOf(group, 'NumberOfWaveformChannels'))
    throw new Error('Its header does not say how its samples are laid out.');
  const type = SAMPLE_TYPES.get(textOf(group, 'WaveformSampleInterpretation'));
  if (!type) throw new Error('Its samples are of a kind that is not used for ECG.');
  const data = bytesOf(group, 'WaveformData');
  if (data.byteLength < count * channels.length * type.bytes) throw new Error('Its waveform is cut off.');
  const paddingBytes = bytesOf(group, 'WaveformPaddingValue');
  const padding = paddingBytes.byteLength >= type.bytes ? type.read(paddingBytes, 0) : null;
  const start = (numberOf(group, 'MultiplexGroupTimeOffset') ?? 0) / 1000;

  return channels.flatMap((channel, index) => {
    const unit = microvoltsIn(codeOf(channel, 'ChannelSensitivityUnitsSequence', 'CodeValue') ?? '');
    const sensitivity = numberOf(channel, 'ChannelSensitivity');
    if (!unit || !sensitivity) return [];
    const step = sensitivity * (numberOf(channel, 'ChannelSensitivityCorrectionFactor') || 1);
    const baseline = numberOf(channel, 'ChannelBaseline') ?? 0;
    if (Math.max(Math.abs(step), Math.abs(baseline)) * unit > VOLT_IN_MICROVOLTS)
      throw new Error('Its calibration is damaged: a channel’s step or baseline is over a volt.');
    const microvolts = Array.from({ length: count }, (_, at) => {
      const sample = type.read(data, (at * channels.length + index) * type.bytes);
      return sample === padding ? null : Math.round((sample * step + baseline) * unit * 100) / 100;
    });
    return { label: leadOf(channel, index), rate, start, microvolts };
  });
}

function withLimbLeads(traces: Trace[]): Trace[] {
  const [one, two] = ['I', 'II'].map((lead) => traces.find(({ label }) => label === lead));
  if (!one || !two || traces.some(({ label }) => Object.hasOwn(FROM_I_AND_II, label))) return traces;
  const derived = Object.entries(FROM_I_AND_II).map(([label, [ofOne, ofTwo]]) => ({
    ...one,
    label,
    microvolts: one.microvolts.map((first, at) => {
      const second = two.microvolts[at] ?? null;
      return first === null || second === null ? null : first * ofOne + second * ofTwo;
    }),
  }));
  return traces.toSpliced(traces.indexOf(two) + 1, 0, ...derived);
}

function groupOf(label: string, items: DicomDataset[]): TraceGroup {
  const read = items.flatMap((item) => withLimbLeads(tracesOf(item)));
  const first = Math.min(...read.map(({ start }) => start));
  const traces = read.map((trace) => ({ ...trace, start: trace.start - first }));
  return { label, seconds: Math.max(...traces.map(endOf)), traces };
}

function filterOf([group = {}]: DicomDataset[]): string | null {
  const [channel = {}] = itemsOf(group, 'ChannelDefinitionSequence');
  const [low, high] = [positiveOf(channel, 'FilterLowFrequency'), positiveOf(channel, 'FilterHighFrequency')];
  return low && high ? `${low}–${high} Hz` : null;
}

/** Throws with the cause where the file cannot be drawn to scale. */
export function readWaveform(dataset: DicomDataset): RestingEcg {
  const items = itemsOf(dataset, 'WaveformSequence');
  const sizeOf = (item: DicomDataset): number =>
    (positiveOf(item, 'NumberOfWaveformSamples') ?? 0) * itemsOf(item, 'ChannelDefinitionSequence').length;
  if (sumBy(items, (item) => sizeOf(item)) > MAX_WAVEFORM_SAMPLES)
    throw new Error('It is over the limit of 2 million samples. Export a long recording as EDF.');
  const derived = items.filter((item) => textOf(item, 'WaveformOriginality') === 'DERIVED');
  const original = items.filter((item) => !derived.includes(item));
  const groups = [
    groupOf('Rhythm', original),
    ...derived.map((item) => groupOf(textOf(item, 'MultiplexGroupLabel') ?? 'Derived', [item])),
  ].filter(({ traces }) => traces.length > 0);
  if (groups.length === 0) throw new Error('It has no channel that is calibrated in volts.');

  const notes = itemsOf(dataset, 'WaveformAnnotationSequence');
  return {
    groups,
    measurements: notes.flatMap((note) => {
      const [label, value] = [codeOf(note, 'ConceptNameCodeSequence', 'CodeMeaning'), numberOf(note, 'NumericValue')];
      const unit = codeOf(note, 'MeasurementUnitsCodeSequence', 'CodeValue') ?? '';
      // Carts write 0 for an interval that they did not measure. An axis of 0 is real.
      return label && value !== null && (value !== 0 || unit === 'deg') ? { label, value, unit } : [];
    }),
    statements: notes.flatMap((note) => textOf(note, 'UnformattedTextValue') ?? []),
    filter: filterOf(items),
  };
}
