import type { DicomHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { makeCtStudy } from '@chordae/phantom/ct/study.ts';
import { makeTwelveLead } from '@chordae/phantom/ecg/dicom.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import openJpeg from '@cornerstonejs/codec-openjpeg/wasmjs';
import openJph from '@cornerstonejs/codec-openjph/wasmjs';
import sharp from 'sharp';
import { BARS, colourBars, converted, imageFile, videoFile } from '../support/pictures.ts';
import { seedOf } from './dicom.ts';

async function jpeg2000(encoder: any, transferSyntax: string): Promise<Buffer> {
  const frame = { width: BARS.Columns, height: BARS.Rows, bitsPerSample: 8, componentCount: 3, isSigned: false };
  encoder.getDecodedBuffer({ ...frame, isUsingColorTransform: true }).set(colourBars());
  encoder.encode();
  return imageFile({ ...BARS, PhotometricInterpretation: 'YBR_RCT' }, [encoder.getEncodedBuffer()], transferSyntax);
}

function paletteFile(): Buffer {
  const segments = Uint16Array.of(0, 2, 0, 256, 1, 126, 32_000, 2, 1, 8, 0, 1, 2, 65_535).buffer;
  const tables = ['Red', 'Green', 'Blue'].flatMap((channel) => [
    [`${channel}PaletteColorLookupTableDescriptor`, [256, 0, 16]],
    [`Segmented${channel}PaletteColorLookupTableData`, [segments]],
  ]);
  const grey = { SamplesPerPixel: 1, PhotometricInterpretation: 'PALETTE COLOR' };
  return imageFile({ ...BARS, ...grey, ...Object.fromEntries(tables) }, [colourBars().subarray(0, 32 * 96)]);
}

const phantomFiles = async (protocol: any) =>
  (await makeStudy({ size: 'tiny', protocol, studyInstanceUid: '2.25.1' })).files;

/** A small image in each coding that the server decodes itself. */
export async function imageSeeds(): Promise<DicomHeader[]> {
  const loop = imageFile({ ...BARS, NumberOfFrames: 2, FrameTime: 40 }, [Buffer.concat([colourBars(), colourBars(1)])]);
  const recoded = ['dcmcrle', 'dcmcjpeg +e1', 'dcmcjpeg +e1 +fs 1 +ot', 'dcmcjpls', 'dcmcjpeg +eb', 'dcmcjpeg +ep']
    .map((command) => command.split(' '))
    .map(([program, ...options]) => converted(loop, program!, [...options, 'IN', 'OUT']));
  const png = await sharp(colourBars(), { raw: { width: BARS.Columns, height: BARS.Rows, channels: 3 } })
    .png()
    .toBuffer();
  const jpegXl = converted(png, 'cjxl', ['IN', 'OUT', '-d', '0'], ['in.png', 'out.jxl']);
  const files = [
    loop,
    ...recoded,
    paletteFile(),
    imageFile({ ...BARS, PhotometricInterpretation: 'YBR_FULL_422' }, [colourBars().subarray(0, 32 * 96 * 2)]),
    imageFile(BARS, [jpegXl], '1.2.840.10008.1.2.4.110'),
    await jpeg2000(new (await openJpeg({ print() {} })).J2KEncoder(), '1.2.840.10008.1.2.4.90'),
    await jpeg2000(new (await openJph({ print() {} })).HTJ2KEncoder(), '1.2.840.10008.1.2.4.201'),
    (await phantomFiles(['aorticCw']))[0]!.bytes,
    makeCtStudy({ ct: { calciumScore: 2, columns: 32 }, studyInstanceUid: '2.25.1' }).files[0]!.bytes,
  ];
  return files.map(seedOf);
}

export const videoSeed = (): DicomHeader => seedOf(videoFile(3));
export const waveformSeed = (): DicomHeader => seedOf(makeTwelveLead({ leads: ['I', 'II'] }).bytes);
export const reportSeed = async (): Promise<DicomHeader> =>
  seedOf((await phantomFiles('brief')).find(({ kind }) => kind === 'report')!.bytes);
