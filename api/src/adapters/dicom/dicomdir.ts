// A disc's index, as DICOM PS3.3 annex F lays it out. dcmjs's writer gives its records no character set.
import { datasetOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { randomUUID } from 'node:crypto';
import { DICOMDIR } from './parse.ts';
import { uidFrom } from './uids.ts';
import { encodeDataset, fileStart, UTF_8 } from './write.ts';

export interface IndexedFile {
  /** Names of up to 8 capitals and digits, with slashes between. */
  path: string;
  transferSyntax: string;
  attributes: DicomDataset;
}

const [FIRST_RECORD, LAST_RECORD, RECORDS] = ['00041200', '00041202', '00041220'];
const [NEXT, FIRST_BELOW] = ['00041400', '00041420'];
const ITEM_HEAD_BYTES = 8;

const LEVELS = [
  {
    type: 'PATIENT',
    by: 'PatientID',
    keys: [TAGS.PatientName, TAGS.PatientID, TAGS.PatientBirthDate, TAGS.PatientSex],
  },
  {
    type: 'STUDY',
    by: 'StudyInstanceUID',
    keys: [
      TAGS.StudyDate,
      TAGS.StudyTime,
      TAGS.AccessionNumber,
      TAGS.StudyDescription,
      TAGS.StudyInstanceUID,
      TAGS.StudyID,
    ],
  },
  { type: 'SERIES', by: 'SeriesInstanceUID', keys: [TAGS.Modality, TAGS.SeriesInstanceUID, TAGS.SeriesNumber] },
] as const;

const CONTENT = [TAGS.ContentDate, TAGS.ContentTime];
/** By what follows 1.2.840.10008.5.1.4.1.1 in the SOP class. Anything else is an image. */
const LEAVES: [sopClass: RegExp, type: string, keys: string[]][] = [
  [/^\.88\.59$/, 'KEY OBJECT DOC', [...CONTENT, TAGS.ConceptNameCodeSequence]],
  [/^\.88\./, 'SR DOCUMENT', [...CONTENT, TAGS.ConceptNameCodeSequence, '0040A491', '0040A493']],
  [/^\.9\./, 'WAVEFORM', CONTENT],
  [/^\.104\./, 'ENCAP DOC', [...CONTENT, TAGS.ConceptNameCodeSequence, '00420010', '00420012']],
  [/^\.11\./, 'PRESENTATION', ['00081115', '00700080', '00700081', '00700082', '00700083', '00700084']],
];

/** The index must have these, where a file may lack them. */
const FALLBACKS = datasetOf({
  PatientName: ['PN'],
  AccessionNumber: ['SH'],
  StudyDescription: ['LO'],
  StudyID: ['SH', '1'],
  Modality: ['CS', 'OT'],
  SeriesNumber: ['IS', 1],
  InstanceNumber: ['IS', 1],
});

interface DirectoryRecord {
  dataset: DicomDataset;
  below: DirectoryRecord[];
}

const offset = (value: number): DicomDataset[string] => ({ vr: 'UL', Value: [value] });

function recordOf(type: string, keys: readonly string[], attributes: DicomDataset): DicomDataset {
  const valueOf = (tag: string): DicomDataset[string] =>
    attributes[tag]?.Value ? attributes[tag] : (FALLBACKS[tag] ?? attributes[tag]);
  return {
    [NEXT]: offset(0),
    '00041410': { vr: 'US', Value: [0xffff] },
    [FIRST_BELOW]: offset(0),
    '00041430': { vr: 'CS', Value: [type] },
    ...UTF_8,
    ...Object.fromEntries(keys.map((tag) => [tag, valueOf(tag)])),
  };
}

function leafOf({ path, transferSyntax, attributes }: IndexedFile): DirectoryRecord {
  const sopClass = textOf(attributes, 'SOPClassUID')?.replace('1.2.840.10008.5.1.4.1.1', '') ?? '';
  const [, type = 'IMAGE', keys = []] = LEAVES.find(([pattern]) => pattern.test(sopClass)) ?? [];
  const dataset = {
    ...recordOf(type, [TAGS.InstanceNumber, ...keys], attributes),
    '00041500': { vr: 'CS', Value: path.split('/') },
    '00041510': attributes[TAGS.SOPClassUID],
    '00041511': attributes[TAGS.SOPInstanceUID],
    '00041512': { vr: 'UI', Value: [transferSyntax] },
  };
  return { dataset, below: [] };
}

function treeOf(files: IndexedFile[], depth = 0): DirectoryRecord[] {
  const level = LEVELS[depth];
  if (!level) return files.map(leafOf);
  return [...Map.groupBy(files, ({ attributes }) => textOf(attributes, level.by)).values()].map((group) => ({
    dataset: recordOf(level.type, level.keys, group[0]!.attributes),
    below: treeOf(group, depth + 1),
  }));
}

export function writeDicomdir(files: IndexedFile[]): Buffer {
  const sopInstanceUid = uidFrom(randomUUID());
  const start = fileStart({ sopClassUid: DICOMDIR, sopInstanceUid, transferSyntax: EXPLICIT_LITTLE_ENDIAN });
  const records: DicomDataset[] = [];
  const index: DicomDataset = {
    '00041130': { vr: 'CS', Value: ['CHORDAE'] },
    [FIRST_RECORD]: offset(0),
    [LAST_RECORD]: offset(0),
    '00041212': { vr: 'US', Value: [0] },
    [RECORDS]: { vr: 'SQ', Value: records },
  };
  let at = start.length + encodeDataset(index).length;
  /** Gives each record its place, and answers those places. */
  function place(siblings: DirectoryRecord[]): number[] {
    return siblings.map(({ dataset, below }, position) => {
      const own = at;
      records.push(dataset);
      at += ITEM_HEAD_BYTES + encodeDataset(dataset).length;
      dataset[FIRST_BELOW] = offset(place(below)[0] ?? 0);
      dataset[NEXT] = offset(position < siblings.length - 1 ? at : 0);
      return own;
    });
  }
  const patients = place(treeOf(files));
  const ends = { [FIRST_RECORD]: offset(patients[0] ?? 0), [LAST_RECORD]: offset(patients.at(-1) ?? 0) };
  return Buffer.concat([start, encodeDataset({ ...index, ...ends })]);
}
