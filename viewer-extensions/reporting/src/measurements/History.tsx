import { formatDateTime } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { MeasurementChange } from '@chordae/domain/entities/measurements.ts';
import { AGGREGATIONS } from '@chordae/domain/measurements/entry.ts';
import { formatWithUnit } from '@chordae/domain/measurements/format.ts';
import type { Subject } from '@chordae/domain/measurements/subject.ts';
import { api, explain, type Page } from '@chordae/ui/client/api.ts';
import { useStudy } from '@chordae/ui/study/study.ts';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Slot } from './editing/edit.ts';
import classes from './Measurements.module.css';

type Change = Row<typeof MeasurementChange>;

export function History({
  studyId,
  name,
  stage,
  subject,
}: Slot & { studyId: string; subject: Subject }): ReactElement | null {
  const timeZone = useStudy(studyId).data?.patient.site.timeZone;
  const { data, error } = useQuery({
    queryKey: ['study', studyId, MeasurementChange.name, 'history', name],
    queryFn: () => api.get<Page<Change>>(`/api/entity/${MeasurementChange.name}`, { studyId, name }),
  });
  const changes = data?.data.filter((change) => change.stage === stage) ?? [];
  if (!timeZone || (changes.length === 0 && !error)) return null;

  function describe({ kind, before, after, aggregation }: Change): string {
    const [from, to] = [before, after].map((value) => value !== null && formatWithUnit(name, value, subject));
    const chosen = to || (aggregation ? AGGREGATIONS[aggregation] : 'the default');
    return {
      ADDED: `added ${to}`,
      CHANGED: `changed ${from} to ${to}`,
      REMOVED: `removed ${from}`,
      CHOSEN: `chose ${chosen}`,
    }[kind];
  }

  return (
    <>
      <dt>History</dt>
      <dd className={classes.history}>
        {error && explain(error)}
        {changes.map((change) => (
          <div key={change.id}>
            <time dateTime={change.created}>{formatDateTime(change.created, timeZone)}</time>{' '}
            {change.userName ?? 'The cart'} {describe(change)}
          </div>
        ))}
      </dd>
    </>
  );
}
