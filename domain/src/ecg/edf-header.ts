// The header of EDF and EDF+, as specified at edfplus.info: 256 bytes of fixed-width text, and 256 more for each signal.
import { parseDate } from '../arrivals/dicom-time.ts';
import { invalidField, type ApiError } from '../errors.ts';
import { microvoltsIn } from './trace.ts';

export const EDF_LIMITS = { bytes: 8e9, days: 32, signals: 128, recordBytes: 16e6, bytesPerSecond: 100_000 };
const MAX_ANNOTATION_BYTES = 1e6;
export const MAX_EDF_HEADER_BYTES = 256 * (EDF_LIMITS.signals + 1);

/** Where a signal's samples lie within each record. */
interface Place {
  /** In samples of two bytes. */
  at: number;
  samples: number;
}

export interface EdfChannel extends Place {
  label: string;
  rate: number;
  /** A stored number `n` stands for `n * scale + offset` microvolts. */
  scale: number;
  offset: number;
}

export interface EdfHeader {
  /** The two free-text fields, as written. */
  patient: string;
  recording: string;
  isPlus: boolean;
  /** EDF+D: there may be gaps between its records. */
  hasGaps: boolean;
  /** What the recorder's clock showed, as `2027-01-02T09:30:00`. */
  clock: string;
  headerBytes: number;
  records: number;
  recordBytes: number;
  recordSeconds: number;
  /** The signals that are voltages. */
  channels: EdfChannel[];
  annotations: Place[];
}

export const refusedEdf = (cause: string): ApiError => invalidField('file', cause);

const SIGNAL_FIELDS = {
  label: 16,
  transducer: 80,
  unit: 8,
  physicalMinimum: 8,
  physicalMaximum: 8,
  digitalMinimum: 8,
  digitalMaximum: 8,
  filter: 80,
  samples: 8,
};
type Signal = Record<keyof typeof SIGNAL_FIELDS, string>;

/** The format asks for ASCII. Recorders write µ and accents in Latin-1 or in UTF-8, and pad with NUL. */
function textAt(bytes: Uint8Array, at: number, length: number): string {
  const field = bytes.subarray(at, at + length);
  const asUtf8 = new TextDecoder().decode(field);
  return (asUtf8.includes('\uFFFD') ? new TextDecoder('latin1').decode(field) : asUtf8).replaceAll('\0', ' ').trim();
}

function numberIn(text: string, name: string): number {
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?$/i.test(text))
    throw refusedEdf(`Its header is damaged: the ${name} is "${text}", which is not a number.`);
  return Number(text.replace(',', '.'));
}

function countIn(text: string, name: string): number {
  const count = numberIn(text, name);
  if (!Number.isInteger(count) || count < 1) throw refusedEdf(`Its header is damaged: the ${name} is ${text}.`);
  return count;
}

function clockIn(date: string, time: string): string {
  const [day, month, year = ''] = date.split(/\D/).map((part) => part.padStart(2, '0'));
  const started = parseDate(`${Number(year) < 85 ? 20 : 19}${year}${month}${day}`);
  const clock = time.replaceAll(/\D/g, ':').replaceAll(/\b\d\b/g, '0$&');
  if (!started || !/^([01]\d|2[0-3])(:[0-5]\d){2}$/.test(clock))
    throw refusedEdf(`Its start, "${date} ${time}", is not a date and time in the form dd.mm.yy hh.mm.ss.`);
  return `${started}T${clock}`;
}

/** Each field is written for every signal before the next field begins. */
function signalsIn(bytes: Uint8Array, count: number): Signal[] {
  return Array.from({ length: count }, (_, index) => {
    let at = 256;
    const fields = Object.entries(SIGNAL_FIELDS).map(([name, width]) => {
      at += width * count;
      return [name, textAt(bytes, at - width * (count - index), width)];
    });
    return Object.fromEntries(fields) as Signal;
  });
}

function calibrationOf(signal: Signal, microvolts: number): Pick<EdfChannel, 'scale' | 'offset'> {
  const limit = (name: keyof Signal): number => numberIn(signal[name], `range of "${signal.label}"`);
  const [physical, digital] = [limit('physicalMinimum'), limit('digitalMinimum')];
  const [physicalSpan, digitalSpan] = [limit('physicalMaximum') - physical, limit('digitalMaximum') - digital];
  // A physical maximum below the minimum is allowed, and means an inverting amplifier.
  if (physicalSpan === 0 || digitalSpan <= 0)
    throw refusedEdf(`Its header gives "${signal.label}" an empty range, so its voltages cannot be known.`);
  const scale = (physicalSpan / digitalSpan) * microvolts;
  return { scale, offset: physical * microvolts - digital * scale };
}

function checkLength({ headerBytes, records, recordBytes, recordSeconds }: EdfHeader, fileBytes: number): void {
  if (recordBytes > EDF_LIMITS.recordBytes || recordBytes / recordSeconds > EDF_LIMITS.bytesPerSecond)
    throw refusedEdf('It is over the limit of 50,000 samples a second, or of 16 MB a data record.');
  const held = Math.floor((fileBytes - headerBytes) / recordBytes);
  if (held < records)
    throw refusedEdf(
      `It is cut off: it holds ${held} of the ${records} data records that its header names. Export it from the recorder again.`,
    );
  if (held > records)
    throw refusedEdf(`It is damaged: it holds ${held} data records, and its header names ${records}.`);
}

/** Reads the first `MAX_EDF_HEADER_BYTES` of a file of that length, or refuses it with the cause. */
export function readEdfHeader(bytes: Uint8Array, fileBytes: number): EdfHeader {
  const text = (at: number, length: number): string => textAt(bytes, at, length);
  if (fileBytes === 0) throw refusedEdf('The file is empty.');
  if (text(1, 7) === 'BIOSEMI') throw refusedEdf('It is a 24-bit BDF file. Export the recording as EDF or EDF+.');
  if (text(0, 8) !== '0') throw refusedEdf('It is not an EDF file. Export the recording as EDF or EDF+.');
  if (fileBytes < 256) throw refusedEdf('It is cut off inside its header.');
  const count = countIn(text(252, 4), 'number of signals');
  if (count > EDF_LIMITS.signals) throw refusedEdf(`It has ${count} signals, and the limit is ${EDF_LIMITS.signals}.`);
  const headerBytes = 256 * (count + 1);
  if (countIn(text(184, 8), 'length of the header') !== headerBytes)
    throw refusedEdf(`Its header is damaged: its stated length does not fit its ${count} signals.`);
  if (fileBytes < headerBytes) throw refusedEdf('It is cut off inside its header.');
  if (text(236, 8) === '-1')
    throw refusedEdf('The recorder never finished this file, so it may be cut off. Export it from the recorder again.');
  const recordSeconds = numberIn(text(244, 8), 'duration of a data record');
  if (recordSeconds <= 0) throw refusedEdf('It holds no signal: its data records last no time.');

  const channels: EdfChannel[] = [];
  const annotations: Place[] = [];
  let at = 0;
  for (const [index, signal] of signalsIn(bytes, count).entries()) {
    const place = { at, samples: countIn(signal.samples, `number of samples of "${signal.label}"`) };
    const microvolts = microvoltsIn(signal.unit);
    const label = signal.label || `Channel ${index + 1}`;
    if (label === 'EDF Annotations') annotations.push(place);
    else if (microvolts)
      channels.push({ ...place, label, rate: place.samples / recordSeconds, ...calibrationOf(signal, microvolts) });
    at += place.samples;
  }
  if (annotations.reduce((bytes, { samples }) => bytes + 2 * samples, 0) > MAX_ANNOTATION_BYTES)
    throw refusedEdf('It is over the limit of 1 MB of annotations a data record.');
  if (channels.length === 0) throw refusedEdf('None of its signals is in uV, mV or V, so it holds no calibrated ECG.');

  const header = {
    patient: text(8, 80),
    recording: text(88, 80),
    isPlus: text(192, 4) === 'EDF+',
    hasGaps: text(192, 5) === 'EDF+D',
    clock: clockIn(text(168, 8), text(176, 8)),
    headerBytes,
    records: countIn(text(236, 8), 'number of data records'),
    recordBytes: at * 2,
    recordSeconds,
    channels,
    annotations,
  };
  if (header.hasGaps && annotations.length === 0)
    throw refusedEdf('It is an interrupted recording (EDF+D) without the annotations that give its times.');
  checkLength(header, fileBytes);
  return header;
}

const ECG_LABEL = /e[ck]g|holter|^(lead|ch(annel)?)[ _-]?\w{1,3}$|^(m?l?i{1,3}|av[rlf]|m?v\d|c[mc]\d)$/i;

/** The channels to show first, by their index: those named as ECG leads, or else all. */
export function ecgChannels(channels: { label: string }[]): number[] {
  const named = [...channels.keys()].filter((index) => ECG_LABEL.test(channels[index]!.label));
  return named.length > 0 ? named : [...channels.keys()];
}
