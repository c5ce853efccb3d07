import type { MeasurementValue } from '@chordae/domain/measurements/derive.ts';
import { comparableText } from '@chordae/domain/reports/text.ts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { editorFor } from '../measurements/editing/editor.ts';
import { useReport, useSession } from '../session/hooks.ts';
import { contextQuery, refreshStudy } from '../session/queries.ts';

const numbersOf = (values: MeasurementValue[] = []): string =>
  values.map(({ key, stage, value }) => [key, stage, value.toPrecision(9)]).join();

interface SeenBasis {
  /** Undefined until the server has the very numbers that are on screen. */
  basis: string | undefined;
  /** Stands for the basis and the words, if either has changed since the dialog opened. */
  changedTo: string | undefined;
  measurementsUnsaved: boolean;
}

/** What a signature is given over. */
export function useSeenBasis(): SeenBasis {
  const { studyId } = useSession();
  const { data: served } = useQuery(contextQuery(studyId));
  const onScreen = useReport(({ context }) => context.values);
  const basis = numbersOf(served?.values) === numbersOf(onScreen) ? served?.basis : undefined;
  const text = useReport(({ content, context }) => comparableText(content, context.template));
  const now = basis && basis + text;
  const [first, setFirst] = useState(now);
  if (first === undefined && now !== undefined) setFirst(now);

  const [measurementsUnsaved, setUnsaved] = useState(false);
  const inStep = basis !== undefined;
  useEffect(() => {
    void editorFor(studyId)
      .save()
      .then(async (saved) => {
        setUnsaved(!saved);
        if (!inStep) await refreshStudy(studyId);
      });
  }, [studyId, inStep]);
  return { basis, changedTo: now === first ? undefined : now, measurementsUnsaved };
}
