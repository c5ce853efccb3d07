import { formatDate } from '@chordae/domain/dates.ts';
import { DAYS_WORN } from '@chordae/domain/recorders/recorders.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api, explain, type Page } from '@chordae/ui/client/api.ts';
import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';

interface Props {
  siteId: string;
  /** Offers every type of study. */
  anyType?: boolean;
  /** Narrows the studies that are offered. */
  isFor?: (study: StudyRecord) => boolean;
  chosen: StudyRecord | null;
  onChoose: (study: StudyRecord | null) => void;
  error?: string;
}

/** Finds one of a site's studies, as a rule one for which a recorder is worn. */
export function StudyChoice({ siteId, anyType, isFor = () => true, chosen, onChoose, error }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const [searchStr] = useDebouncedValue(chosen && typed === describeStudy(chosen) ? '' : typed, 150);
  const parameters = {
    siteIds: siteId,
    ...(!anyType && { studyType: Object.keys(DAYS_WORN) }),
    searchStr,
    pageSize: 50,
  };
  const found = useQuery({
    queryKey: ['studies', 'worn', parameters],
    queryFn: () => api.get<Page<StudyRecord>>('/api/entity/StudyEntity/study_list', parameters),
    placeholderData: keepPreviousData,
  });
  const others = found.data?.data.filter((study) => isFor(study) && study.id !== chosen?.id) ?? [];
  const studies = chosen ? [chosen, ...others] : others;
  return (
    <Select
      label="Study"
      placeholder="Patient’s name or id"
      description={chosen && `Born ${chosen.patient.dob ? formatDate(chosen.patient.dob) : 'on an unknown date'}`}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      withAsterisk
      searchable
      data-autofocus
      filter={({ options }) => options}
      nothingFoundMessage={
        found.isFetching
          ? 'Searching…'
          : `No ${anyType ? '' : 'Holter, ambulatory BP or event monitor '}study fits. Make one on the Patient Dashboard.`
      }
      data={studies.map((study) => ({ value: study.id, label: describeStudy(study) }))}
      value={chosen?.id ?? null}
      error={found.error ? explain(found.error) : error}
      onSearchChange={setTyped}
      onChange={(id) => onChoose(studies.find((study) => study.id === id) ?? null)}
    />
  );
}
