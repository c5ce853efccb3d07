import { cut, type Plane } from '@chordae/domain/ct/planes.ts';
import type { Stack } from '@chordae/domain/ct/stacks.ts';
import { CORONARY_WINDOW, type CtWindow } from '@chordae/domain/ct/windows.ts';
import { request } from '@chordae/ui/client/api.ts';
import type { ImageSource } from '../ohif/images.ts';

/** It leaves the browser connections for the slice that the reader asks for, and for saving the report. */
const AT_ONCE = 3;

export const ownWindowOf = (stack: Stack): CtWindow => stack.slice.window ?? CORONARY_WINDOW;

/** A stack that has grown is another, since its slices have other numbers. */
export const volumeIdOf = (stack: Stack): string => `${stack.studyFileId}-${stack.frameCount}`;

/** The values of one stack's slices, fetched once each and kept while it is on screen. */
export class Volume {
  readonly #stack: Stack;
  readonly #slices = new Map<number, Promise<Int16Array>>();

  constructor(stack: Stack) {
    this.#stack = stack;
  }

  slice(index: number): Promise<Int16Array> {
    const values = this.#slices.get(index) ?? this.#fetch(index);
    this.#slices.set(index, values);
    return values;
  }

  async #fetch(index: number): Promise<Int16Array> {
    const { studyFileId, frame } = this.#stack.slices[index]!;
    try {
      const response = await request(`/api/files/${studyFileId}/values?frame=${frame}`, { cache: 'no-store' });
      return new Int16Array(await response.arrayBuffer());
    } catch (error) {
      this.#slices.delete(index);
      throw error;
    }
  }

  /** Outwards from wherever the reader is, reporting the share that has arrived. */
  async fetchAll(near: () => number, onProgress: (share: number) => void, signal: AbortSignal): Promise<void> {
    const { frameCount } = this.#stack;
    const waiting = [...this.#stack.slices.keys()];
    let arrived = 0;
    const work = async (): Promise<void> => {
      while (waiting.length > 0 && !signal.aborted) {
        const from = near();
        waiting.sort((a: number, b: number) => Math.abs(b - from) - Math.abs(a - from));
        await this.slice(waiting.pop()!);
        onProgress(++arrived / frameCount);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  sourceOf(plane: Plane): ImageSource {
    const stack = this.#stack;
    const { axes, count, rows, columns, spacing } = plane;
    const read = async (frame: number): Promise<Int16Array> =>
      axes[2] === 2
        ? this.slice(frame - 1)
        : cut(await Promise.all(stack.slices.map((_, index: number) => this.slice(index))), plane, frame - 1);
    const id = `${volumeIdOf(stack)}-${axes[2]}`;
    return { id, clip: stack, count, rows, columns, spacing, window: ownWindowOf(stack), read };
  }

  release(): void {
    this.#slices.clear();
  }
}
