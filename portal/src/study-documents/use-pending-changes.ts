import {
  DOCUMENT_TOO_LARGE,
  DOCUMENT_TYPES,
  LARGEST_DOCUMENT_BYTES,
  type Slot,
} from '@chordae/domain/study-documents.ts';
import { api, explain, postFile, withQuery } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { documentsPath, type StudyDocument } from '@chordae/ui/study/study-documents.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { useRef, useState } from 'react';

interface Chosen {
  key: number;
  slot: Slot;
  file: File;
  sent?: number;
  problem?: string;
}

export interface PendingChanges {
  chosen: Chosen[];
  leaving: StudyDocument[];
  choose: (slot: Slot, files: File[]) => void;
  forget: (key: number) => void;
  toggleLeaving: (document: StudyDocument) => void;
  /** Answers whether all of it went through. What did not stays in the form, with its cause. */
  apply: () => Promise<boolean>;
}

const problemOf = ({ size }: File): string | undefined =>
  size > LARGEST_DOCUMENT_BYTES ? DOCUMENT_TOO_LARGE : undefined;

/** What the form will add to a study and take from it, once it is confirmed. */
export function usePendingChanges(studyId: string): PendingChanges {
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [leaving, setLeaving] = useState<StudyDocument[]>([]);
  const keys = useRef(0);
  const forget = (key: number): void => setChosen((all) => all.filter((one) => one.key !== key));
  const note = (key: number, change: Partial<Chosen>): void =>
    setChosen((all) => all.map((one) => (one.key === key ? { ...one, ...change } : one)));

  async function send({ key, slot, file }: Chosen): Promise<boolean> {
    try {
      if (problemOf(file)) throw new Error(problemOf(file));
      note(key, { sent: 0, problem: undefined });
      const path = withQuery(documentsPath(studyId), { fileType: slot, fileName: file.name });
      await postFile(path, file, (sent) => note(key, { sent }));
      toastSuccess(`${DOCUMENT_TYPES[slot]} uploaded successfully`, file.name);
      forget(key);
      return true;
    } catch (error) {
      note(key, { sent: undefined, problem: explain(error) });
      toastError(`${DOCUMENT_TYPES[slot]} upload failed`, file.name);
      return false;
    }
  }

  async function discard({ id, fileName }: StudyDocument): Promise<boolean> {
    try {
      await api.delete(`/api/files/${id}`);
      setLeaving((all) => all.filter((one) => one.id !== id));
      return true;
    } catch (error) {
      toastError(`${fileName} could not be deleted`, error);
      return false;
    }
  }

  return {
    chosen,
    leaving,
    forget,
    choose: (slot, files) =>
      setChosen([...chosen, ...files.map((file) => ({ key: keys.current++, slot, file, problem: problemOf(file) }))]),
    toggleLeaving: (document) =>
      setLeaving(
        leaving.some(({ id }) => id === document.id)
          ? leaving.filter(({ id }) => id !== document.id)
          : [...leaving, document],
      ),
    async apply() {
      const outcomes: boolean[] = [];
      // Deletions come first, since a file that is sent again is kept only once.
      for (const document of leaving) outcomes.push(await discard(document));
      for (const one of chosen) outcomes.push(await send(one));
      await queryClient.invalidateQueries({ queryKey: ['study', studyId] });
      return outcomes.every(Boolean);
    },
  };
}
