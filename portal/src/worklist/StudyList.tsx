import { REPORT_STATUSES, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { QUEUES, UNASSIGNED, type AssignableDoctor } from '@chordae/domain/worklist/records.ts';
import { rememberList } from '@chordae/ui/study/reading-queue.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { useReportingDoctors } from '@chordae/ui/study/reporting-doctors.ts';
import { IconChecks } from '@tabler/icons-react';
import { lazy, useEffect, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import { prefetchStudy } from '../viewer/prefetch.ts';
import { BulkButton, DeleteChosen } from './bulk.tsx';
import { COLUMNS } from './columns.tsx';
import { saveDefaultFilters, useDefaultFilters } from './default-filters.ts';
import { spanOf, useListState, type FilterDefinition, type Filters } from './list-state.ts';
import { ListTable } from './ListTable.tsx';
import { ListToolbar } from './ListToolbar.tsx';
import { NoStudiesYet } from './NoStudiesYet.tsx';
import { QueueButtons } from './QueueButtons.tsx';
import { siteFilter, timeZoneOf } from './site-filter.ts';

const AssignDoctor = lazy(() => import('./dialogs/AssignDoctor.tsx'));

function Studies({ defaults, doctors }: { defaults: Filters; doctors: AssignableDoctor[] }): ReactElement {
  const user = useSignedInUser();
  const doctorNames = Object.fromEntries(doctors.map(({ id, label }) => [id, label]));
  const definitions: FilterDefinition[] = [
    siteFilter(user),
    { name: 'date', label: 'Study Date' },
    { name: 'type', label: 'Study Type', choices: STUDY_TYPES },
    { name: 'status', label: 'Report Status', choices: REPORT_STATUSES },
    { name: 'urgency', label: 'Urgency', choices: { URGENT: 'Urgent', ROUTINE: 'Routine' } },
    { name: 'doctor', label: 'Assigned Doctor', choices: { ...doctorNames, [UNASSIGNED]: 'Nobody' } },
  ];
  const [state, change] = useListState(definitions, defaults);
  const { site, date, type, status, urgency, doctor } = state.filters;
  const [studyDateStart, studyDateEnd] = spanOf(date, timeZoneOf(user, state.filters));
  const conditions = {
    searchStr: state.search || undefined,
    queue: Object.hasOwn(QUEUES, state.queue) ? state.queue : undefined,
    siteFilter: site,
    studyDateStart,
    studyDateEnd,
    studyType: type,
    reportStatus: status,
    urgent: urgency?.includes('URGENT') || undefined,
    routine: urgency?.includes('ROUTINE') || undefined,
    assignedDoctor: doctor,
  };
  useEffect(() => rememberList({ ...conditions, ...state.sorting }));

  function saveDefault(filters: Filters): void {
    change({ filters });
    void saveDefaultFilters(filters);
  }

  return (
    <>
      <ListToolbar definitions={definitions} state={state} onChange={change} onSaveDefault={saveDefault}>
        <QueueButtons state={state} onChange={change} />
      </ListToolbar>
      <ListTable
        label="Studies"
        nouns={['study', 'studies']}
        path="/api/entity/StudyEntity/study_list"
        conditions={conditions}
        columns={COLUMNS}
        minWidth={1240}
        state={state}
        onChange={change}
        pathOf={({ id }) => studyPagePath(id)}
        onApproach={({ id }) => prefetchStudy(id)}
        bulkActions={
          sitesWhereMay(user, Study.rights.update).length > 0
            ? (chosen) => (
                <>
                  <BulkButton label="Assign Doctor" dialog={AssignDoctor} chosen={chosen} />
                  <DeleteChosen kind="study" chosen={chosen} />
                </>
              )
            : undefined
        }
        whenEmpty={
          conditions.queue ? (
            <EmptyState title="Nothing waits in this queue" icon={<IconChecks size={32} stroke={1.3} />} />
          ) : (
            <NoStudiesYet />
          )
        }
      />
    </>
  );
}

/** Waits for the saved filters, so that the unfiltered list never flashes up. */
export function StudyList(): ReactElement {
  const defaults = useDefaultFilters(useSignedInUser().id);
  const doctors = useReportingDoctors();
  if (defaults.data && doctors.data) return <Studies defaults={defaults.data} doctors={doctors.data} />;
  const failed = [defaults, doctors].find(({ error }) => error);
  return failed ? <ErrorState error={failed.error} onRetry={failed.refetch} /> : <LoadingState />;
}
