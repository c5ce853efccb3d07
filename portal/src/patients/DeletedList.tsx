import { formatDateTime } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { DeletedRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { ReportStatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, SegmentedControl } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { refreshAnswers } from '../shell/administration.ts';
import { PagedList } from '../shell/PagedList.tsx';
import { birthDate } from '../worklist/cells.tsx';
import { describePatient } from '../worklist/describe-study.ts';

export default function DeletedList(): ReactElement {
  const { sites } = useSignedInUser();
  const [kind, setKind] = useState('Studies');
  const [ask, dialog] = useConfirm();
  const entity = kind === 'Studies' ? Study : Patient;
  const siteOf = ({ patient }: DeletedRecord): (typeof sites)[number] | undefined =>
    sites.find(({ id }) => id === patient.siteId);
  const time = (row: DeletedRecord, instant: string): string => formatDateTime(instant, siteOf(row)?.timeZone ?? 'UTC');
  const studyOf = (row: DeletedRecord): string | undefined =>
    row.study && `${STUDY_TYPES[row.study.studyType]} · ${time(row, row.study.studyDate)}`;

  function act(row: DeletedRecord, verb: 'Restore' | 'Purge'): void {
    const consequence = {
      Restore: row.study
        ? 'It returns to the lists with its patient.'
        : row.patient.mergedIntoId
          ? 'The patient returns without the studies, which were merged away.'
          : 'The patient returns with the studies that were deleted with them.',
      Purge: `${row.study ? 'Its' : 'All of their studies,'} images, documents and signed reports are erased for good. Only the audit trail stays.`,
    };
    ask({
      title: `${verb} ${entity.label}`,
      message: `${[describePatient(row.patient), studyOf(row)].filter(Boolean).join(' · ')}. ${consequence[verb]}`,
      confirmLabel: verb,
      destructive: verb === 'Purge',
      async onConfirm() {
        await api.post(`/api/entity/${entity.name}/${verb}/${row.id}`);
        toastSuccess(`${entity.label} ${verb}d`);
        await refreshAnswers();
      },
    });
  }

  const columns: Column<DeletedRecord>[] = [
    { label: 'Patient Name', cell: ({ patient }) => formatPatientName(patient) },
    { label: 'Patient Id', cell: ({ patient }) => patient.patientId },
    { label: 'Site', cell: (row) => siteOf(row)?.siteName },
    { label: 'D.O.B', width: 110, cell: ({ patient }) => birthDate(patient) },
    ...(entity === Study
      ? [
          { label: 'Study', width: '22%' as const, cell: studyOf },
          {
            label: 'Report Status',
            cell: ({ study }: DeletedRecord) => study && <ReportStatusBadge status={study.reportStatus} />,
          },
        ]
      : [
          {
            label: 'Reason',
            cell: ({ patient }: DeletedRecord) => (patient.mergedIntoId ? 'Merged as a duplicate' : 'Deleted'),
          },
        ]),
    { label: 'Deleted', width: 140, cell: (row) => time(row, row.deletedAt) },
    {
      label: 'Actions',
      unlabelled: true,
      width: 150,
      cell: (row) => (
        <Group gap={6} wrap="nowrap">
          <Button size="compact-xs" variant="light" onClick={() => act(row, 'Restore')}>
            Restore
          </Button>
          <Button size="compact-xs" variant="subtle" color="red" onClick={() => act(row, 'Purge')}>
            Purge
          </Button>
        </Group>
      ),
    },
  ];
  return (
    <>
      <PagedList
        key={kind}
        label={`Deleted ${kind}`}
        nouns={entity === Study ? ['deleted study', 'deleted studies'] : ['deleted patient', 'deleted patients']}
        path={`/api/entity/${entity.name}/deleted_list`}
        columns={columns}
        tools={<SegmentedControl aria-label="Kind" data={['Studies', 'Patients']} value={kind} onChange={setKind} />}
        whenEmpty="What is deleted waits here until it is restored or purged."
      />
      {dialog}
    </>
  );
}
