import type { Clip } from '@chordae/domain/images/clip.ts';
import { frameReader, type Picture } from '@chordae/domain/playback/frame-stream.ts';
import { FRAME_SIZE_HEADER } from '@chordae/domain/playback/half-size.ts';
import { sumBy } from 'es-toolkit/math';
import { halfSizeWillDo } from './decode.ts';
import type { LoadFailure, ScaledClip } from './protocol.ts';

/** Compressed frames are fetched ahead up to this size. */
const BUDGET_BYTES = 128 * 1024 * 1024;
/** Those that nobody wants are kept only while the whole is under this, about four pages of nine. */
const KEPT_BYTES = 64 * 1024 * 1024;
/** Enough to hide a request's delay, and few enough to leave the browser connections for everything else. */
const AT_ONCE = 3;
/** A new page has the processor to itself for this long before the one after it is fetched. */
const HEAD_START_MS = 300;

export interface Download {
  id: string;
  /** As asked for, and then as answered: the server may have only the full size. */
  half: boolean;
  /** Grows as the frames arrive. */
  pictures: Picture[];
  bytes: number;
  failure: LoadFailure | null;
  /** Null once it has ended. */
  request: AbortController | null;
}

const idOf = ({ clip }: ScaledClip): string => clip.studyFileId;
const bytesOf = (downloads: Download[]): number => sumBy(downloads, ({ bytes }) => bytes);

/** Fetches the compressed frames of what is on screen, then of what comes next, and keeps the most recent. */
export class Downloads {
  /** Least recently wanted first. */
  #held: Download[] = [];
  readonly #onProgress: (id: string) => void;
  #onScreen: ScaledClip[] = [];
  #upcoming: ScaledClip[] = [];
  #headStart: ReturnType<typeof setTimeout> | undefined;

  constructor(onProgress: (id: string) => void) {
    this.#onProgress = onProgress;
  }

  /** What is held of a clip, the size that suits its scale first. */
  of(wanted: ScaledClip): Download[] {
    const held = this.#held.filter(({ id }: Download) => id === idOf(wanted));
    return held[0]?.half === halfSizeWillDo(wanted) ? held : held.toReversed();
  }

  /** The download that is sharp enough for its scale. */
  sufficient(wanted: ScaledClip): Download | undefined {
    return this.of(wanted).find(({ half }: Download) => !half || halfSizeWillDo(wanted));
  }

  /** Each list is in order of need. */
  want(onScreen: ScaledClip[], upcoming: ScaledClip[]): void {
    if (onScreen.some((wanted: ScaledClip) => !this.#onScreen.includes(wanted))) this.#giveHeadStart();
    this.#onScreen = onScreen;
    this.#upcoming = upcoming;
    const wanted = [...onScreen, ...upcoming].map(idOf).toReversed();
    this.drop(({ id, request, failure }: Download) => !wanted.includes(id) && (request ?? failure) !== null);
    this.#held.sort((a: Download, b: Download) => wanted.indexOf(a.id) - wanted.indexOf(b.id));
    this.#startNext();
  }

  drop(matches: (download: Download) => boolean): void {
    this.#held = this.#held.filter((download: Download) => {
      if (!matches(download)) return true;
      download.request?.abort();
      return false;
    });
  }

  #giveHeadStart(): void {
    clearTimeout(this.#headStart);
    this.#headStart = setTimeout(() => {
      this.#headStart = undefined;
      this.#startNext();
    }, HEAD_START_MS);
  }

  #startNext(): void {
    this.#makeRoom();
    const isMissing = (wanted: ScaledClip): boolean => !this.sufficient(wanted);
    const isLoading = (wanted: ScaledClip): boolean => Boolean(this.sufficient(wanted)?.request);
    const upcoming = this.#affordable();
    const queue = this.#onScreen.length > 0 ? this.#onScreen : upcoming;
    for (const [place, wanted] of queue.entries()) {
      if (isMissing(wanted)) void this.#fetch(wanted);
      // The first has the line to itself, so that on a slow one it is the first to play.
      if (queue.slice(0, place + 1).filter(isLoading).length >= (place === 0 ? 1 : AT_ONCE)) return;
    }
    const next = upcoming.find(isMissing);
    if (next && !this.#headStart && !upcoming.some(isLoading) && !queue.some(isLoading)) void this.#fetch(next);
  }

  /** Only what is needed sooner counts against a clip, so the page just left never keeps out the next. */
  #affordable(): ScaledClip[] {
    let total = 0;
    return this.#upcoming.filter((wanted: ScaledClip) => {
      const fits = total < BUDGET_BYTES;
      total += bytesOf(this.of(wanted));
      return fits;
    });
  }

  /** Lets go of the oldest clips that nobody wants. */
  #makeRoom(): void {
    const wanted = [...this.#onScreen, ...this.#upcoming].map(idOf);
    let total = bytesOf(this.#held);
    this.drop(({ id, bytes }: Download) => {
      if (total < KEPT_BYTES || wanted.includes(id)) return false;
      total -= bytes;
      return true;
    });
  }

  async #fetch(wanted: ScaledClip): Promise<void> {
    const request = new AbortController();
    const id = idOf(wanted);
    const download: Download = { id, half: halfSizeWillDo(wanted), pictures: [], bytes: 0, failure: null, request };
    this.#held.push(download);
    download.failure = await this.#receive(wanted.clip, download, request.signal).catch(() => ({
      message: 'The connection was lost before all of this clip had arrived.',
    }));
    if (request.signal.aborted) return;
    download.request = null;
    this.#onProgress(id);
    this.#startNext();
  }

  async #receive(clip: Clip, download: Download, signal: AbortSignal): Promise<LoadFailure | null> {
    const path = `/api/files/${download.id}/frames${download.half ? '?size=half' : ''}`;
    // Never the browser's cache: it is on disk, and would outlive the sign-in.
    const response = await fetch(path, { signal, cache: 'no-store' });
    if (!response.ok || !response.body) {
      const { message } = (await response.json()) as { message: string };
      return { message, status: response.status };
    }
    download.half = response.headers.get(FRAME_SIZE_HEADER) === 'half';
    const read = frameReader();
    const body = response.body.getReader();
    for (let chunk = await body.read(); !chunk.done; chunk = await body.read()) {
      download.bytes += chunk.value.length;
      const pictures = read(chunk.value);
      download.pictures.push(...pictures);
      if (pictures.length > 0) this.#onProgress(download.id);
    }
    const missing = clip.frameCount - download.pictures.length;
    return missing > 0 ? { message: `${missing} of this clip's ${clip.frameCount} frames did not arrive.` } : null;
  }
}
