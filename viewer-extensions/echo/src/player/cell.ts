import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Beat, beatsOf } from '@chordae/domain/playback/beats.ts';
import {
  frameAt,
  frameToDraw,
  recordedRate,
  type Timeline,
  timelineOf,
  wrap,
} from '@chordae/domain/playback/timeline.ts';
import { decode, decodedSize, storedSize } from './decode.ts';
import type { Download } from './downloads.ts';
import type { CellSettings } from './protocol.ts';

/** How many frames are decoded before they are due. */
export const FRAMES_AHEAD = 8;
/** Just under the slowest common screen. A loop below this rate can make up for a late refresh. */
const CATCH_UP_RATE = 57;
const BYTES_PER_PIXEL = 4;

/** One loop on one canvas: where it is in time, and its decoded frames. Frames count from 0. */
export class Cell {
  readonly clip: Clip;
  readonly beats: Beat[];
  settings: CellSettings;
  timeMs = 0;
  /** Null until the first frame is drawn. */
  shown: number | null = null;
  undecodable = false;

  readonly #timeline: Timeline;
  readonly #context: OffscreenCanvasRenderingContext2D | null;
  /** Each with the width that was asked for, since a change of size makes it stale but not useless. */
  readonly #decoded = new Map<number, { bitmap: ImageBitmap; width: number }>();
  readonly #decoding = new Set<number>();
  #onCanvas: ImageBitmap | null = null;
  #closed = false;

  constructor(clip: Clip, canvas: OffscreenCanvas, settings: CellSettings) {
    this.clip = clip;
    this.settings = settings;
    this.beats = beatsOf(clip);
    this.#timeline = timelineOf(clip.frameDurationsMs);
    this.#context = canvas.getContext('2d', { alpha: false });
  }

  get moving(): boolean {
    return this.settings.playing && this.settings.speed > 0 && this.#timeline.durationMs > 0 && !this.undecodable;
  }

  get due(): number {
    return frameAt(this.#timeline, this.timeMs);
  }

  get scale(): number {
    return this.settings.scale;
  }

  get #count(): number {
    return this.#timeline.startsMs.length;
  }

  goTo(frame: number): void {
    this.timeMs = this.#timeline.startsMs[wrap(frame, this.#count)] ?? 0;
  }

  /** The picture may trail the clock by a frame, and a pause keeps the picture. */
  pause(): void {
    if (this.moving && this.shown !== null) this.goTo(this.shown);
    this.settings = { ...this.settings, playing: false };
  }

  /** Runs on at its own speed, but waits for its first picture and for frames that have not arrived. */
  advance(elapsedMs: number, framesArrived: number): void {
    if (this.shown === null) return;
    const time = this.timeMs + elapsedMs * this.settings.speed;
    const arrivedUntil = this.#timeline.startsMs[framesArrived];
    if (arrivedUntil === undefined) this.timeMs = wrap(time, this.#timeline.durationMs);
    else if (time < arrivedUntil) this.timeMs = time;
  }

  /** Draws what is due, or the nearest that is decoded. Says whether the canvas changed. */
  draw(): boolean {
    const frame = this.#choose();
    const bitmap = this.#decoded.get(frame)?.bitmap;
    if (!bitmap || bitmap === this.#onCanvas || !this.#context) return false;
    const { canvas } = this.#context;
    if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
    if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
    this.#context.drawImage(bitmap, 0, 0);
    this.#onCanvas = bitmap;
    this.shown = frame;
    return true;
  }

  #choose(): number {
    const { due, shown, settings } = this;
    if (shown === null || !this.moving) return due;
    const canCatchUp = !settings.beatsTogether && recordedRate(this.#timeline) * settings.speed < CATCH_UP_RATE;
    let frame = frameToDraw(shown, due, this.#count, canCatchUp);
    while (frame !== shown && !this.#decoded.has(frame)) frame = wrap(frame - 1, this.#count);
    return frame;
  }

  /** Starts on the frame `ahead` places past the one that is due, unless there is no need or it has not arrived. */
  decodeAhead(ahead: number, downloads: Download[]): Promise<void> | undefined {
    const frame = wrap(this.due + ahead, this.#count);
    const source = downloads.find(({ pictures }: Download) => frame < pictures.length);
    const picture = source?.pictures[frame];
    if (!source || !picture || this.#decoding.has(frame) || this.undecodable) return undefined;
    const size = decodedSize(this, source.half);
    if (this.#decoded.get(frame)?.width === size.width) return undefined;
    this.#decoding.add(frame);
    return decode(picture, storedSize(this.clip, source.half), size)
      .then((bitmap: ImageBitmap) => {
        this.#decoded.get(frame)?.bitmap.close();
        if (this.#closed) bitmap.close();
        else this.#decoded.set(frame, { bitmap, width: size.width });
      })
      .catch(() => {
        this.undecodable = true;
      })
      .finally(() => this.#decoding.delete(frame));
  }

  /** Keeps the frames near the present and as many others as fit, so a long loop costs no more than a short one. */
  trim(budgetBytes: number): void {
    const { width, height } = decodedSize(this, false);
    const kept = Math.floor(budgetBytes / (width * height * BYTES_PER_PIXEL));
    const from = this.due - FRAMES_AHEAD / 2;
    for (const [frame, entry] of this.#decoded) {
      const isNear = wrap(frame - from, this.#count) <= FRAMES_AHEAD * 1.5;
      // Halving rounds up, which may add a pixel.
      if (isNear || (frame < kept && entry.width <= width + 1)) continue;
      entry.bitmap.close();
      this.#decoded.delete(frame);
    }
  }

  /** Answers its decoded frames, which the caller must close. */
  close(): ImageBitmap[] {
    this.#closed = true;
    const bitmaps = [...this.#decoded.values()].map((entry) => entry.bitmap);
    this.#decoded.clear();
    // A canvas gives up its buffers only when it is collected, which a worker that allocates so little seldom does.
    if (this.#context) Object.assign(this.#context.canvas, { width: 0, height: 0 });
    return bitmaps;
  }
}
