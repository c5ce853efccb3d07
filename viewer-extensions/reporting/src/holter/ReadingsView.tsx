import { isAdult } from '@chordae/domain/measurements/subject.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { IconChartLine } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { contextQuery, reportQuery } from '../session/queries.ts';
import classes from './Holter.module.css';
import { PressureChart, PressureSummary } from './PressureChart.tsx';

/** The saved readings, at the size of the page. */
export function ReadingsView({ study }: { study: StudyRecord }): ReactElement {
  const { data: report, error, refetch } = useQuery(reportQuery(study.id));
  const { data: context } = useQuery(contextQuery(study.id));
  if (!report || !context) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  const record = report.reportDataGenerated.ambulatory;
  if (!record) {
    return (
      <EmptyState title="No readings have been imported" icon={<IconChartLine size={28} stroke={1.5} />}>
        Import the recorder’s CSV at the top of the report.
      </EmptyState>
    );
  }
  const adult = isAdult(context.subject);
  return (
    <div className={classes.readingsView} tabIndex={0}>
      <PressureChart record={record} adult={adult} height={360} />
      <PressureSummary record={record} adult={adult} />
    </div>
  );
}
