import { parseHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { whyNoOtherPlanes } from '@chordae/domain/ct/planes.ts';
import { readingList, type Stack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { readImageFacts } from '@chordae/domain/images/image-facts.ts';
import { datasetOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { fileOf } from '../../fuzz/dicom.ts';
import { cartReport, num } from '../../support/cart-report.ts';
import { eventually } from '../../support/eventually.ts';
import { BARS, colourBars, converted, imageFile } from '../../support/pictures.ts';
import { clipsOf, storescu, stow, studyWithFiles } from '../../support/send-dicom.ts';
import { ENTITY, fromCart, many, wordsOf, type Limits } from '../limit.ts';

const GREY = { SamplesPerPixel: 1, PhotometricInterpretation: 'MONOCHROME2' };
const CT_SLICE: Parameters<typeof datasetOf>[0] = {
  Modality: ['CS', 'CT'],
  PhotometricInterpretation: ['CS', 'MONOCHROME2'],
  Rows: ['US', 512],
  Columns: ['US', 512],
  ImageOrientationPatient: ['DS', 1, 0, 0, 0, 1, 0],
  PixelSpacing: ['DS', 0.5, 0.5],
  RescaleIntercept: ['DS', -1024],
};
const PRIVATE = '00091001';
const nested = <Item>(depth: number, inner: Item, wrap: (item: Item) => Item): Item =>
  many(depth, () => 0).reduce((item) => wrap(item), inner);

function withAttributes(attributes: DicomDataset): Buffer {
  const header = parseHeader(imageFile(BARS, [colourBars()]));
  return fileOf({ ...header, dataset: { ...header.dataset, ...attributes } });
}

/** The start of a JPEG-LS stream that claims this many rows and columns. */
function jpegLsClaiming(rows: number, columns: number, data = '00ffd9'): Buffer {
  const size = [rows, columns].map((side) => side.toString(16).padStart(4, '0')).join('');
  const stream = `ffd8fff7001108${size}03011100021100031100ffda000c030100020003000001${data}`;
  return imageFile(BARS, [Buffer.from(stream, 'hex')], '1.2.840.10008.1.2.4.80');
}

const nestedFile = (depth: number) =>
  withAttributes(nested<DicomDataset>(depth, {}, (item) => ({ [PRIVATE]: { vr: 'SQ', Value: [item] } })));

export const limits: Limits = (clinic) => {
  const send = (...files: Buffer[]) => stow(clinic().doctor.api, clinic().site.id, files);
  const post = (path: string, body: unknown) => clinic().doctor.api.send('POST', path, body);
  async function clipOf(file: Buffer) {
    await send(file);
    const uid = parseHeader(file).dataset['0020000D']!.Value![0] as string;
    const study = await studyWithFiles(clinic().doctor.api, uid, 1);
    return { study, clip: (await clipsOf(clinic().doctor.api, study.id))[0]! };
  }
  async function shown(file: Buffer) {
    const { clip } = await clipOf(file);
    return clinic().doctor.api.send('GET', `/api/files/${clip.studyFileId}?frame=1`);
  }
  async function imported(items: Parameters<typeof cartReport>[0]) {
    const study = await clinic().addStudy();
    await send(Buffer.from(cartReport(items, study)));
    const path = `${ENTITY}/StructuredReportEntity?studyId=${study.id}`;
    return eventually(async () => (await clinic().admin.get(path)).data[0].problem ?? '200');
  }
  async function exported(seconds: number, maskCount: number) {
    const loop = { ...GREY, Rows: 64, Columns: 64, NumberOfFrames: seconds, FrameTime: 1000 };
    const { clip } = await clipOf(imageFile(loop, [Buffer.alloc(4096 * seconds)]));
    const masks = many(maskCount, (x) => ({ x, y: 0, width: 1, height: 8 }));
    return post(`/api/files/${clip.studyFileId}/video`, { masks, approved: true });
  }
  const begin = (fields = {}) => post('/api/upload/InitiateUpload', { AETitle: clinic().site.aETitle, ...fields });
  async function upload(bytes: Uint8Array, whole = true) {
    const { uploadId } = (await begin({ fileName: 'a.zip' })).body;
    const form = new FormData();
    for (const [name, value] of Object.entries({
      uploadId,
      partNumber: '1',
      partStream: new Blob([new Uint8Array(bytes)]),
    }))
      form.set(name, value);
    const kept = await post('/api/upload/UploadPart', form);
    if (!whole) return kept;
    const answer = await post('/api/upload/CompleteUpload', {
      uploadId,
      partETags: [{ PartNumber: 1, ETag: kept.body.eTag }],
    });
    if (answer.status >= 400) return answer;
    return eventually(async () => {
      const task = await clinic().doctor.api.get(`${ENTITY}/TaskEntity/${answer.body.id}`);
      if (!/DONE|FAILED/.test(task.status)) throw new Error(task.status);
      return `200 ${JSON.stringify(task).slice(0, 2000)}`;
    });
  }
  const zipOf = (count: number) =>
    Buffer.from(zipSync(Object.fromEntries(many(count, (index) => [`${index}.txt`, Uint8Array.of(1)])), { level: 0 }));

  return {
    'An uploaded file or zip': {
      at: (fileSize) => begin({ fileSize }),
      large: 4 * 2 ** 30,
      past: 4 * 2 ** 30 + 1,
      says: /^413 .*4 GB/,
    },
    'A part of an upload': {
      at: (bytes) => upload(Buffer.alloc(bytes), false),
      large: 5_242_880,
      past: 5_242_881,
      says: /^413/,
    },
    'Files in a zip': {
      at: (count) => upload(zipOf(count)),
      large: 200,
      passes: /DONE/,
      past: 20_001,
      says: /more than 20000 files/,
      slow: true,
    },
    'A zip once unpacked': {
      at(gigabytes) {
        const zip = zipOf(gigabytes);
        for (let at = zip.indexOf('PK\x01\x02'); at > 0; at = zip.indexOf('PK\x01\x02', at + 1)) {
          zip.writeUInt16LE(8, at + 10);
          zip.writeUInt32LE(2 ** 30, at + 24);
        }
        return upload(zip);
      },
      large: 20,
      passes: /DONE/,
      past: 21,
      says: /limit of 20 GB/,
    },
    'Files in one STOW-RS request': {
      at: (count) => send(...many(count, () => Buffer.from('x'))),
      large: 1000,
      passes: /^409/,
      past: 10_001,
      says: /^413 .*10000 files/,
      slow: true,
    },
    'A DICOM header': {
      at: (bytes) => send(withAttributes({ [PRIVATE]: { vr: 'UT', Value: ['x'.repeat(bytes)] } })),
      large: 3_900_000,
      past: 4_000_001,
      says: /^409 .*limit of 4 MB/,
    },
    'Binary attributes of a DICOM file': {
      at: (bytes) =>
        send(withAttributes({ [PRIVATE]: { vr: 'OB', InlineBinary: Buffer.alloc(bytes).toString('base64') } })),
      large: 20_000_000,
      past: 250_000_002,
      says: /^409 .*limit of 250 MB/,
      slow: true,
    },
    'Nesting of DICOM sequences': {
      at: (depth) => send(nestedFile(depth)),
      large: 16,
      past: 17,
      says: /^409 .*more than 16 deep/,
    },
    'Nesting of DICOM sequences by C-STORE': {
      at: (depth) => fromCart(clinic(), (title) => storescu(clinic().installation, title, [nestedFile(depth)])),
      large: 16,
      // Where Orthanc crashes without orthanc-config/nesting.lua.
      past: 22,
      says: /more than 16 deep/,
    },
    'Elements of a DICOM file': {
      at(count) {
        const file = withAttributes({});
        const at = file.indexOf(Buffer.from('e07f1000', 'hex'));
        const empties = Buffer.alloc(8 * count, Buffer.from('290010104c4f0000', 'hex'));
        return send(Buffer.concat([file.subarray(0, at), empties, file.subarray(at)]));
      },
      large: 100_000,
      past: 2_000_001,
      says: /^409 .*more than 2000000 elements/,
      slow: true,
    },
    'A deflated DICOM file': {
      at(bytes) {
        const file = fileOf({
          ...parseHeader(imageFile(BARS, [colourBars()])),
          transferSyntax: '1.2.840.10008.1.2.1.99',
        });
        const at = 144 + file.readUInt32LE(140);
        return send(
          Buffer.concat([
            file.subarray(0, at),
            deflateRawSync(Buffer.concat([file.subarray(at)], bytes), { level: 1 }),
          ]),
        );
      },
      large: 10_000_000,
      passes: /^(200|409)(?!.*250 MB)/,
      past: 250e6 + 1,
      says: /^409 .*inflates to more than the limit of 250 MB/,
      slow: true,
    },
    'The side of an image': {
      at: (Columns) => shown(imageFile({ ...GREY, Rows: 600, Columns }, [Buffer.alloc(600 * Columns)])),
      large: 8192,
      past: 8193,
      says: /^422 .*limit of 8192/,
    },
    'Frames of a clip': {
      at: (NumberOfFrames) =>
        shown(imageFile({ ...GREY, Rows: 8, Columns: 8, NumberOfFrames }, [Buffer.alloc(64 * NumberOfFrames)])),
      large: 1000,
      past: 10_001,
      says: /^422 .*limit at its size is 10000/,
    },
    'Pixels of a clip': {
      at: (NumberOfFrames) =>
        shown(imageFile({ ...GREY, Rows: 2000, Columns: 2000, NumberOfFrames }, [Buffer.alloc(4e6)])),
      large: 1000,
      passes: /^422 .*holds 1 of the 1000/,
      past: 1001,
      says: /^422 .*limit at its size is 1000/,
    },
    'Memory to decode one frame': {
      at: (side) => shown(jpegLsClaiming(side, side)),
      large: 96,
      passes: /^422 .*JPEG-LS data is damaged/,
      past: 25_000,
      says: /^422 .*JPEG-LS data is damaged/,
    },
    'Time to decode one frame': {
      // The codec goes round in circles on a stream that ends inside a marker.
      at: (seconds) =>
        shown(
          seconds > 2
            ? jpegLsClaiming(BARS.Rows, BARS.Columns, '00ff7fff7fff7fff7fff7f0000000000ff')
            : converted(imageFile({ Rows: 2000, Columns: 2400 }, [randomBytes(14.4e6)]), 'dcmcjpls', ['IN', 'OUT']),
        ),
      large: 1,
      past: 3,
      says: /^422 .*cut off after 2 s/,
      slow: true,
    },
    'Length of an exported video': {
      at: (seconds) => exported(seconds, 0),
      large: 30,
      past: 301,
      says: /^400 .*5 minutes/,
    },
    'Masks of an exported video': {
      at: (count) => exported(2, count),
      large: 50,
      past: 51,
      says: /^400 .*more than 50/,
    },
    'A CT series shown in other planes': {
      async at(slices) {
        const files = many(slices, (z) => ({
          studyFileId: `${z}`,
          seriesInstanceUid: '1',
          problem: null,
          ...readImageFacts(datasetOf({ ...CT_SLICE, ImagePositionPatient: ['DS', 0, 0, z] })),
        }));
        return whyNoOtherPlanes(readingList(files as Clip[])[0] as Stack) ?? '200';
      },
      large: 2048,
      past: 2049,
      says: /limit of 1 GB/,
    },
    'Numbers in a cart’s report': {
      at: (count) => imported(many(count, () => num('99X:1', 1, 'cm'))),
      large: 2000,
      past: 5001,
      says: /more than 5000 measurements/,
      slow: true,
    },
    'Samples of a DICOM ECG': {
      async at(count) {
        const channel = datasetOf({
          ChannelSensitivity: ['DS', 1],
          ChannelSensitivityUnitsSequence: ['SQ', datasetOf({ CodeValue: ['SH', 'uV'] })],
        });
        const group = datasetOf({
          NumberOfWaveformChannels: ['US', 1],
          NumberOfWaveformSamples: ['UL', count],
          SamplingFrequency: ['DS', 500],
          WaveformSampleInterpretation: ['CS', 'SS'],
          ChannelDefinitionSequence: ['SQ', channel],
        });
        group['54001010'] = { vr: 'OW', InlineBinary: Buffer.alloc(2 * count).toString('base64') };
        const ecg = datasetOf({
          SOPClassUID: ['UI', '1.2.840.10008.5.1.4.1.1.9.1.1'],
          Modality: ['CS', 'ECG'],
          WaveformSequence: ['SQ', group],
        });
        const { study } = await clipOf(withAttributes(ecg));
        const [file] = (await clinic().admin.get(`${ENTITY}/StudyFileEntity?studyId=${study.id}`)).data;
        return wordsOf(await clinic().doctor.api.send('GET', `/api/files/${file.id}/waveform`)).slice(0, 300);
      },
      large: 600_000,
      past: 2_000_001,
      says: /limit of 2 million samples/,
    },
    'Points of a drawing': {
      async at(count) {
        const { study, clip } = await clipOf(imageFile(BARS, [colourBars()]));
        const drawing = {
          name: 'lvidd',
          studyFileId: clip.studyFileId,
          frame: 1,
          tool: 'distance',
          points: many(count, () => [1, 1]),
        };
        return clinic().doctor.api.send('PUT', `${ENTITY}/StudyEntity/${study.id}/drawings/a`, drawing);
      },
      large: 4000,
      passes: /^4(?!.*4000)/,
      past: 4001,
      says: /^400 .*more than 4000/,
    },
  };
};
