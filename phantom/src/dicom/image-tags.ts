import type { UltrasoundRegion } from '@chordae/domain/images/clip.ts';
import type { ImagePlan } from '../images/image.ts';
import type { Size } from '../rendering/canvas.ts';
import type { Tags } from './part10.ts';

const regionTags = (region: UltrasoundRegion): Tags => ({
  RegionSpatialFormat: region.spatialFormat,
  RegionDataType: region.dataType,
  RegionFlags: region.flags,
  RegionLocationMinX0: region.minX,
  RegionLocationMinY0: region.minY,
  RegionLocationMaxX1: region.maxX,
  RegionLocationMaxY1: region.maxY,
  ReferencePixelX0: region.referenceX,
  ReferencePixelY0: region.referenceY,
  PhysicalUnitsXDirection: region.unitsX,
  PhysicalUnitsYDirection: region.unitsY,
  ReferencePixelPhysicalValueX: region.referenceValueX,
  ReferencePixelPhysicalValueY: region.referenceValueY,
  PhysicalDeltaX: region.deltaX,
  PhysicalDeltaY: region.deltaY,
});

const cineTags = ({ frameCount, frameTimeMs, rWaveTimesMs }: ImagePlan): Tags => ({
  SOPClassUID: '1.2.840.10008.5.1.4.1.1.3.1',
  NumberOfFrames: frameCount,
  FrameIncrementPointer: 0x00181063,
  FrameTime: Number(frameTimeMs.toFixed(4)),
  CineRate: Math.round(1000 / frameTimeMs),
  RecommendedDisplayFrameRate: Math.round(1000 / frameTimeMs),
  RWaveTimeVector: rWaveTimesMs,
});

/** A fragment must have an even length; JPEG allows padding after its end marker. */
function fragment(frame: Buffer): ArrayBuffer {
  const padded = new Uint8Array(frame.length + (frame.length % 2));
  padded.set(frame);
  return padded.buffer;
}

export const imageTags = (plan: ImagePlan, { columns, rows }: Size, frames: Buffer[]): Tags => ({
  ...(plan.frameCount > 1 ? cineTags(plan) : { SOPClassUID: '1.2.840.10008.5.1.4.1.1.6.1' }),
  Modality: 'US',
  ImageType: ['DERIVED', 'PRIMARY'],
  DerivationDescription: 'Synthetic image of a mathematical phantom',
  ImageComments: 'SYNTHETIC - NOT A PATIENT',
  BodyPartExamined: 'HEART',
  PatientOrientation: '',
  BurnedInAnnotation: 'NO',
  SequenceOfUltrasoundRegions: plan.regions.map(regionTags),
  SamplesPerPixel: 3,
  PhotometricInterpretation: 'YBR_FULL_422',
  PlanarConfiguration: 0,
  Rows: rows,
  Columns: columns,
  BitsAllocated: 8,
  BitsStored: 8,
  HighBit: 7,
  PixelRepresentation: 0,
  LossyImageCompression: '01',
  LossyImageCompressionMethod: 'ISO_10918_1',
  PixelData: frames.map(fragment),
  _vrMap: { PixelData: 'OB' },
});
