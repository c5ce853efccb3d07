import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { ListedStudy } from '@chordae/domain/worklist/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { prefetchStudy } from '../viewer/prefetch.ts';
import { ActionsMenu, useOpenDialog } from '../worklist/ActionsMenu.tsx';
import { quiet, ViewLink } from '../worklist/cells.tsx';
import { reportStatus, storageStatus, urgency } from '../worklist/columns.tsx';
import { studyDay } from '../worklist/describe-study.ts';
import { PREVIEW, STUDY_ACTIONS } from '../worklist/study-actions.ts';

export function ProfileStudies({ patientId }: { patientId: string }): ReactElement {
  const open = useOpenDialog();
  const { data, error, refetch } = useQuery({
    queryKey: ['studies', 'profile', patientId],
    queryFn: () => api.get<Page<ListedStudy>>('/api/entity/StudyEntity/study_list', { patientId, getAll: true }),
  });
  const columns: Column<ListedStudy>[] = [
    { label: 'View', width: 66, cell: (study) => <ViewLink to={studyPagePath(study.id)} /> },
    { label: 'Study Date', width: '10%', cell: studyDay },
    {
      label: 'Reporting Doctor',
      cell: ({ reportingDoctorName, assignedDoctor }) =>
        reportingDoctorName ?? quiet(assignedDoctor ? `${assignedDoctor} (assigned)` : '–'),
    },
    { label: 'Site', cell: ({ patient }) => patient.site.siteName },
    { label: 'Study Type', cell: ({ studyType }) => STUDY_TYPES[studyType] },
    {
      label: 'Study Status',
      cell: (study) => (
        <>
          {reportStatus(study)} {storageStatus(study)}
        </>
      ),
    },
    { label: 'Urgency', width: '8%', cell: urgency },
    {
      label: 'Preview',
      unlabelled: true,
      width: 84,
      cell: (study) => (
        <Button size="compact-xs" variant="default" fz={12} onClick={() => open(PREVIEW.dialog, { study })}>
          Preview
        </Button>
      ),
    },
    {
      label: 'Actions',
      unlabelled: true,
      width: 40,
      cell: (study) => <ActionsMenu actions={STUDY_ACTIONS} subject={{ study }} />,
    },
  ];
  const waiting = error ? <ErrorState error={error} onRetry={refetch} /> : !data && <LoadingState />;
  return (
    <DataTable
      label="All studies"
      columns={columns}
      items={data?.data ?? []}
      rowProps={({ id }) => ({ onPointerEnter: () => prefetchStudy(id) })}
      state={waiting || (data?.totalCount === 0 && <EmptyState title="No Studies" />)}
    />
  );
}
