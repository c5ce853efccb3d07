import { datasetOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { lookupTagHex } from '@dcmjs-org/core';

// Only what is listed is kept, so no private attribute, free text, date or unforeseen attribute can leave.
const KEPT = new Set(
  `ImageType SOPClassUID Modality ConversionType Manufacturer ManufacturerModelName SeriesNumber InstanceNumber
  PatientSex PatientSize PatientWeight StageNumber NumberOfStages ViewNumber NumberOfViewsInStage
  NumberOfFrames FrameIncrementPointer FrameTime FrameTimeVector CineRate RecommendedDisplayFrameRate StartTrim StopTrim
  HeartRate RWaveTimeVector SequenceOfUltrasoundRegions PixelSpacing PixelAspectRatio LossyImageCompression
  SliceThickness SpacingBetweenSlices SliceLocation KVP GantryDetectorTilt PatientPosition AcquisitionNumber
  ImagePositionPatient ImageOrientationPatient`.split(/\s+/),
);
/** Inside a region: its numbers. */
const isRegionTag = (tag: string): boolean => tag >= TAGS.RegionSpatialFormat && tag <= '0018605A';

const FRAME_OF_REFERENCE = '00200052';
const RENAMED = [TAGS.StudyInstanceUID, TAGS.SeriesInstanceUID, TAGS.SOPInstanceUID, FRAME_OF_REFERENCE];

function kept(dataset: DicomDataset, keeps: (tag: string) => boolean): DicomDataset {
  const entries = Object.entries(dataset).filter(([tag, element]) => keeps(tag) && element?.Value);
  return Object.fromEntries(
    entries.map(([tag, element]) => {
      if (element!.vr !== 'SQ') return [tag, element];
      return [tag, { vr: 'SQ', Value: element!.Value!.map((item) => kept(item as DicomDataset, isRegionTag)) }];
    }),
  );
}

/** An age over 89 is rare enough to point to a person. */
function coarseAge(age: string | null): string | null {
  const [, count, unit] = /^(\d{3})([DWMY])$/.exec(age ?? '') ?? [];
  if (!count) return null;
  return unit === 'Y' && Number(count) > 89 ? '090Y' : age;
}

/** An image's attributes without its identity, and without the description of its pixels. */
export function deidentified(dataset: DicomDataset, pseudonym: string, newUid: (uid: string) => string): DicomDataset {
  const uids = RENAMED.flatMap((tag) => {
    const [uid] = dataset[tag]?.Value ?? [];
    return typeof uid === 'string' ? [[tag, { vr: 'UI', Value: [newUid(uid)] }]] : [];
  });
  return {
    ...kept(dataset, (tag) => KEPT.has(lookupTagHex(tag)?.name ?? '')),
    ...Object.fromEntries(uids),
    ...datasetOf({
      StudyDate: ['DA', '19000101'],
      StudyTime: ['TM', '000000'],
      AccessionNumber: ['SH'],
      ReferringPhysicianName: ['PN'],
      PatientName: ['PN', { Alphabetic: 'ANONYMOUS' }],
      PatientID: ['LO', pseudonym],
      PatientBirthDate: ['DA'],
      PatientAge: ['AS', coarseAge(textOf(dataset, 'PatientAge'))],
      StudyID: ['SH', '1'],
      PatientIdentityRemoved: ['CS', 'YES'],
      DeidentificationMethod: ['LO', 'Listed attributes only, new UIDs, masks approved by a person'],
    }),
  };
}
