import { Decoder as LosslessJpegDecoder } from 'jpeg-lossless-decoder-js';
import { readFile } from 'node:fs/promises';
import { isTimeUp, runFor } from '../time-limit.ts';
import { readJpeg } from './jpeg.ts';
import { frameBytes, interleave, type Layout, type Samples } from './layout.ts';

/** What the decoders of Cornerstone's codecs have in common. */
interface WasmDecoder {
  getEncodedBuffer(length: number): Uint8Array;
  decode(): void;
  getDecodedBuffer(): Uint8Array;
  getFrameInfo(): { width: number; height: number; componentCount: number };
  getInterleaveMode?(): number;
  delete(): void;
}
type WasmCodec = (options: object) => Promise<Record<string, new () => WasmDecoder>>;

interface Codec {
  classes: Awaited<ReturnType<WasmCodec>>;
  /** A codec allocates whatever its stream asks for. Past this it is told that memory has run out. */
  mostBytes: number;
}

const SPARE_BYTES = 128e6;
const BYTES_PER_FRAME_BYTE = 40;

/** Each codec's loader is named as its binary is, with `js` after it. */
async function loadCodec(path: string): Promise<Codec> {
  const { default: start } = (await import(`@cornerstonejs/${path}js`)) as { default: WasmCodec };
  const binary = await WebAssembly.compile(await readFile(new URL(import.meta.resolve(`@cornerstonejs/${path}`))));
  const codec: Codec = { classes: {}, mostBytes: SPARE_BYTES };
  async function instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
    const instance = await WebAssembly.instantiate(binary, imports);
    const memory = Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory)!;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages: number) => {
      if (memory.buffer.byteLength + pages * 65_536 > codec.mostBytes) throw new RangeError('Out of memory');
      return grow(pages);
    };
    return instance;
  }
  const instantiateWasm = (imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): void =>
    void instantiate(imports).then(ready);
  codec.classes = await start({ instantiateWasm, print: () => {}, printErr: () => {} });
  return codec;
}

/** A damaged stream can send a codec round in circles. Time that a busy machine gave to others does not count. */
async function inTime(layout: Layout, attempt: (ms: number) => Samples | Promise<Samples>): Promise<Samples> {
  const allowedMs = 2000 + frameBytes(layout) / 100;
  for (let ms = allowedMs; ; ms *= 2) {
    const before = process.threadCpuUsage();
    try {
      return await attempt(ms);
    } catch (error) {
      const { message, cause } = error as Error;
      if (!isTimeUp(cause)) throw error;
      if (process.threadCpuUsage(before).user / 1000 > allowedMs / 2)
        throw new Error(`${message} Decoding was cut off after ${Math.round(allowedMs / 1000)} s.`, { cause: error });
    }
  }
}

function wasmDecoder(
  format: string,
  className: string,
  path: string,
): (frame: Buffer, layout: Layout) => Promise<Samples> {
  let loading: Promise<Codec> | undefined;
  async function decode(frame: Buffer, layout: Layout, ms: number): Promise<Samples> {
    const codec = await (loading ??= loadCodec(path));
    codec.mostBytes = SPARE_BYTES + frame.length + BYTES_PER_FRAME_BYTE * frameBytes(layout);
    const decoder = new codec.classes[className]!();
    let data: Buffer;
    try {
      decoder.getEncodedBuffer(frame.length).set(frame);
      runFor(ms, () => decoder.decode());
      data = Buffer.from(decoder.getDecodedBuffer());
      if (decoder.getFrameInfo().width !== layout.columns) throw new Error('Wrong width');
      // JPEG-LS alone may hand back one plane after another.
      if (decoder.getInterleaveMode?.() === 0) data = interleave(data, layout);
      decoder.delete();
    } catch (cause) {
      // A failure may leave the codec's memory in any state.
      loading = undefined;
      throw new Error(`Its ${format} data is damaged, or is not of the size that its header names.`, { cause });
    }
    // The codecs undo their own colour transforms.
    const isRgb = ['YBR_RCT', 'YBR_ICT', 'XYB'].includes(layout.photometric);
    return { data: fitted(data, layout, format), photometric: isRgb ? 'RGB' : layout.photometric };
  }
  return (frame, layout) => inTime(layout, (ms) => decode(frame, layout, ms));
}

/** A stream of 8 bits may stand in a file that allocates 16. */
function fitted(data: Buffer, layout: Layout, format: string): Buffer {
  if (data.length === frameBytes(layout)) return data;
  if (layout.bitsAllocated === 16 && data.length * 2 === frameBytes(layout))
    return Buffer.from(Uint16Array.from(data).buffer);
  throw new Error(`Its ${format} data is not of the size that its header names.`);
}

export const decodeJpegLs = wasmDecoder('JPEG-LS', 'JpegLSDecoder', 'codec-charls/decodewasm');
export const decodeJpeg2000 = wasmDecoder('JPEG 2000', 'J2KDecoder', 'codec-openjpeg/decodewasm');
export const decodeHighThroughputJpeg2000 = wasmDecoder('JPEG 2000', 'HTJ2KDecoder', 'codec-openjph/wasm');
export const decodeJpegXl = wasmDecoder('JPEG XL', 'JpegXLDecoder', 'codec-libjxl/decodewasm');

export function decodeLosslessJpeg(frame: Buffer, layout: Layout): Promise<Samples> {
  return inTime(layout, (ms) => {
    // The decoder allocates whatever size the stream claims.
    readJpeg(frame, layout);
    let decoded: ArrayBuffer;
    try {
      decoded = runFor(ms, () => new LosslessJpegDecoder().decompress(new Uint8Array(frame).buffer, 0, frame.length));
    } catch (cause) {
      throw new Error('Its lossless JPEG data is damaged.', { cause });
    }
    return { data: fitted(Buffer.from(decoded), layout, 'lossless JPEG'), photometric: layout.photometric };
  });
}
