import { ApiError } from '@chordae/domain/errors.ts';
import { clamp } from 'es-toolkit/math';
import { availableParallelism } from 'node:os';
// sharp must be loaded here before a thread loads it, or its libraries are unloaded when that thread ends.
import 'sharp';
import { threadsFor } from '../../adapters/threads.ts';
import type { Decoded } from './decode-thread.ts';

/** Arrivals are given one thread fewer than there are, so that one is always free for a reader. */
export const BACKGROUND_THREADS = clamp(availableParallelism() - 2, 1, 4);

export const decoder = threadsFor<typeof import('./decode-thread.ts')>(new URL('./decode-thread.ts', import.meta.url), {
  count: BACKGROUND_THREADS + 1,
  limitMs: 10 * 60_000,
});

export function cannotBeShown(problem: string): ApiError {
  return new ApiError(422, 'CANNOT_BE_SHOWN', problem);
}

export function resultOf<Result>(decoded: Decoded<Result>): Result {
  if ('problem' in decoded) throw cannotBeShown(decoded.problem);
  return decoded.result;
}
