import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import { api } from '@chordae/ui/client/api.ts';
import { sheetQuery } from '@chordae/ui/study/measurement-sheet.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { useMutation, useMutationState, useQueryClient } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { type Sketch, storedSketches } from './sketch.ts';

interface Change {
  sketch: Sketch;
  removed?: boolean;
}

export interface Sketches {
  all: Sketch[];
  isSaving: boolean;
  /** Adds or replaces one, and stores it if it is assigned. */
  put: (sketch: Sketch) => void;
  remove: (sketch: Sketch) => void;
}

/** The study's stored drawings, the changes to them that are on their way, and the reader's scratch work. */
export function useSketches(studyId: string, readings: StoredReading[] | undefined): Sketches {
  const client = useQueryClient();
  const stored = useMemo(() => storedSketches(readings ?? []), [readings]);
  const [scratch, setScratch] = useState<Sketch[]>([]);
  const without = (id: string) => (sketches: Sketch[]) => sketches.filter((other) => other.id !== id);
  const mutationKey = ['drawings', studyId];

  const { mutate } = useMutation({
    mutationKey,
    // One after another, so that the last adjustment is the one that stays.
    scope: { id: mutationKey.join() },
    async mutationFn({ sketch: { id, assignment, ...drawn }, removed }: Change): Promise<void> {
      const path = `/api/entity/StudyEntity/${studyId}/drawings/${id}`;
      await (removed ? api.delete(path) : api.put(path, { ...drawn, ...assignment }));
      await client.invalidateQueries({ queryKey: sheetQuery(studyId).queryKey });
    },
    // A new drawing that is refused stays as scratch work, and a stored one goes back to how it was.
    onSuccess: (_: void, { sketch }: Change) => setScratch(without(sketch.id)),
    onError: (error: Error, { removed }: Change) =>
      toastError(`The measurement was not ${removed ? 'removed' : 'saved'}`, error),
  });
  const pending = useMutationState({
    filters: { mutationKey, status: 'pending' },
    select: ({ state }) => state.variables as Change,
  });

  const all = useMemo(() => {
    const byId = new Map([...scratch, ...stored].map((sketch) => [sketch.id, sketch]));
    for (const { sketch, removed } of pending) {
      if (removed) byId.delete(sketch.id);
      else byId.set(sketch.id, sketch);
    }
    return [...byId.values()];
  }, [scratch, stored, pending]);

  return {
    all,
    isSaving: pending.length > 0,
    put(sketch: Sketch): void {
      const isStored = stored.some(({ id }) => id === sketch.id);
      if (!isStored) setScratch((sketches) => [...without(sketch.id)(sketches), { ...sketch, assignment: null }]);
      if (sketch.assignment) mutate({ sketch });
    },
    remove(sketch: Sketch): void {
      setScratch(without(sketch.id));
      if (sketch.assignment) mutate({ sketch, removed: true });
    },
  };
}
