import { formatDate, localDate } from '@chordae/domain/dates.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { studyQuery } from '@chordae/ui/study/study.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { clipsQuery } from '../reading/clips.ts';
import { useReading, useReadingStore } from '../reading/state.ts';
import type { ComparedStudy } from './comparison-scene.ts';

export const examDate = (study: StudyRecord): string =>
  formatDate(localDate(study.studyDate, study.patient.site.timeZone));

/** The study that the reader asked to compare with, once it has loaded and proved to be the same patient's. */
export function usePreviousStudy(study: StudyRecord): ComparedStudy | null {
  const store = useReadingStore();
  const id = useReading((reading) => reading.comparison?.studyId ?? '');
  const other = useQuery({ ...studyQuery(id), enabled: id !== '' });
  const clips = useQuery({ ...clipsQuery(id), enabled: id !== '' });

  const isAnotherPatient = other.data !== undefined && other.data.patientId !== study.patientId;
  const problem = isAnotherPatient ? 'That study is of another patient.' : (other.error ?? clips.error);
  useEffect(() => {
    if (!problem) return;
    toastError('Error loading images', problem);
    store.setState({ comparison: null });
  }, [problem, store]);

  if (problem || !other.data || !clips.data) return null;
  const when = other.data.studyDate <= study.studyDate ? 'Previous' : 'Later';
  return { clips: clips.data, title: `${when} · ${examDate(other.data)}` };
}
