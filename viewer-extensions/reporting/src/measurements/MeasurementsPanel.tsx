import { localDate } from '@chordae/domain/dates.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import { previousStudy, type TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { stagesOf } from '@chordae/domain/measurements/stages.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { usePatientTrend } from '@chordae/ui/study/patient-trend.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { SegmentedControl, Tabs } from '@mantine/core';
import { IconRulerMeasure } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { useReport } from '../session/hooks.ts';
import { GroupTabs, type Tab } from './GroupTabs.tsx';
import classes from './Measurements.module.css';
import { MeasurementTable } from './MeasurementTable.tsx';
import { Notices } from './Notices.tsx';
import { rowsOf } from './rows.ts';
import { Toolbar } from './Toolbar.tsx';
import { UnusedItems } from './UnusedItems.tsx';
import { useMeasurements, type Measurements } from './editing/use-measurements.ts';

const REST = 'Rest';

/** The patient's trend, with this study as it is on screen and not as it was last loaded. */
function withStudy(trend: TrendPoint[], study: StudyRecord, { subject, values }: Measurements): TrendPoint[] {
  const { id: studyId, studyDate, patient } = study;
  const current = { studyId, studyDate, day: localDate(studyDate, patient.site.timeZone), subject, values };
  return [...trend.filter((point) => point.studyId !== studyId), current].toSorted((a, b) =>
    a.studyDate.localeCompare(b.studyDate),
  );
}

function Sheet({ measurements }: { measurements: Measurements }): ReactElement {
  const { studyId, values, unused, readOnly } = measurements;
  const study = useStudy(studyId).data;
  const siteStages = useReport(({ context }) => context.template.stages);
  const saved = usePatientTrend(study?.patientId);
  const [chosenTab, setTab] = useState<Tab>('All');
  const [chosenStage, setStage] = useState<Stage>(null);

  const stages = stagesOf(
    siteStages,
    values.map(({ stage }) => stage),
  );
  const stage = stages.includes(chosenStage) ? chosenStage : null;
  const tab = chosenTab === 'Not used' && unused.length === 0 ? 'All' : chosenTab;
  const trend = study ? withStudy(saved.data ?? [], study, measurements) : [];
  const previous = study && previousStudy(trend, study.studyDate);
  const rows = tab === 'Not used' ? [] : rowsOf(measurements, tab === 'All' ? undefined : tab, stage);

  return (
    <Tabs className={classes.panel} unstyled value={tab} onChange={(value) => setTab(value as Tab)}>
      <GroupTabs {...{ measurements, stage }} />
      {stages.length > 1 && tab !== 'Not used' && (
        <SegmentedControl
          className={classes.stages}
          aria-label="Stress stage"
          transitionDuration={0}
          data={stages.map((name) => name ?? REST)}
          value={stage ?? REST}
          onChange={(name) => setStage(name === REST ? null : name)}
        />
      )}
      <Notices measurements={measurements} />
      {saved.isError && <div className={classes.notice}>The previous studies' values could not be loaded.</div>}
      <Tabs.Panel key={tab} value={tab} className={classes.scroller}>
        {tab === 'Not used' && <UnusedItems measurements={measurements} />}
        {rows.length > 0 && <MeasurementTable {...{ measurements, rows, trend, previous }} headings={tab === 'All'} />}
        {tab === 'All' && rows.length === 0 && (
          <EmptyState title="No measurements yet" icon={<IconRulerMeasure size={28} stroke={1.4} />}>
            The cart's values appear here when its report arrives.
            {readOnly === null && ' Choose a group above to type them, or to measure in the viewer.'}
          </EmptyState>
        )}
      </Tabs.Panel>
      <Toolbar {...{ measurements, stage }} />
    </Tabs>
  );
}

export function MeasurementsPanel({ studyId }: { studyId: string }): ReactElement {
  const { measurements, query } = useMeasurements(studyId);
  if (measurements) return <Sheet key={studyId} measurements={measurements} />;
  if (query.isError)
    return <ErrorState title="The measurements could not be loaded" error={query.error} onRetry={query.refetch} />;
  return <LoadingState label="Loading measurements…" />;
}
