import { formatDateTime } from '@chordae/domain/dates.ts';
import { RECORDER_STATES, type HandoutRecord, type RecorderRecord } from '@chordae/domain/recorders/recorders.ts';
import { formatDuration } from '@chordae/domain/ecg/recording.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { ProcedureBadge } from '@chordae/ui/ecg/ProcedureBadge.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor, Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { HandOutDialog } from './HandOutDialog.tsx';
import { HandoutActions, type Show } from './HandoutActions.tsx';

const TONES = { AVAILABLE: 'good', OUT: 'neutral', OVERDUE: 'bad' } as const;

const timeColumn = (label: string, field: 'handedOutAt' | 'dueAt' | 'returnedAt'): Column<HandoutRecord> => ({
  label,
  width: 134,
  cell: ({ [field]: time, study }) => time && formatDateTime(time, study.patient.site.timeZone),
});

const WEARER: Column<HandoutRecord>[] = [
  {
    label: 'Patient Name',
    cell: ({ study }) => (
      <Anchor component={Link} to={studyPagePath(study.id)} size="xs" c="inherit" fw={600}>
        {formatPatientName(study.patient)}
      </Anchor>
    ),
  },
  { label: 'Patient Id', width: '9%', cell: ({ study }) => study.patient.patientId },
  { label: 'Study Type', width: 120, cell: ({ study }) => STUDY_TYPES[study.studyType] },
  timeColumn('Handed Out', 'handedOutAt'),
];

function siteColumn<Item extends { siteId: string | null }>(sites: CurrentUser['sites']): Column<Item>[] {
  return sites.length > 1
    ? [{ label: 'Site', width: '10%', cell: ({ siteId }) => sites.find(({ id }) => id === siteId)?.siteName }]
    : [];
}

function stateBadge({ state, handout }: RecorderRecord): ReactElement {
  const late =
    state === 'OVERDUE' && handout && formatDuration(Math.max((Date.now() - Date.parse(handout.dueAt)) / 1000, 60));
  return (
    <StatusBadge tone={TONES[state]}>
      {RECORDER_STATES[state]} {late && late.split(' ').slice(0, 2).join(' ')}
    </StatusBadge>
  );
}

export function recorderColumns(
  sites: CurrentUser['sites'],
  writable: CurrentUser['sites'],
  show: Show,
): Column<RecorderRecord>[] {
  return [
    {
      label: 'Recorder',
      width: '10%',
      cell: ({ assetIdentity, folder }) => <b title={`Analysis folder: ${folder}`}>{assetIdentity}</b>,
    },
    ...siteColumn<RecorderRecord>(sites),
    { label: 'State', width: 136, cell: stateBadge },
    ...[...WEARER, timeColumn('Due Back', 'dueAt')].map((column) => ({
      ...column,
      cell: ({ handout }: RecorderRecord) => handout && column.cell(handout),
    })),
    {
      label: 'Actions',
      unlabelled: true,
      width: 130,
      cell(recorder) {
        if (recorder.handout) return <HandoutActions handout={recorder.handout} show={show} />;
        if (!writable.some(({ id }) => id === recorder.siteId)) return null;
        return (
          <Group justify="flex-end" pr={26}>
            <Button
              variant="light"
              size="compact-xs"
              w={84}
              onClick={() => show(<HandOutDialog recorder={recorder} onClose={() => show(null)} />)}
            >
              Hand out
            </Button>
          </Group>
        );
      },
    },
  ];
}

export function handoutColumns(sites: CurrentUser['sites'], show: Show): Column<HandoutRecord>[] {
  return [
    { label: 'Recorder', width: '11%', cell: ({ assetIdentity }) => assetIdentity },
    ...siteColumn<HandoutRecord>(sites),
    ...WEARER,
    timeColumn('Returned', 'returnedAt'),
    {
      label: 'Status',
      width: 186,
      cell: ({ study, problem }) => (
        <>
          <ProcedureBadge status={study.procedureStatus} />
          {problem && (
            <Text size="12px" lh={1.3} py={3} c="dimmed" style={{ whiteSpace: 'normal' }}>
              {problem}
            </Text>
          )}
        </>
      ),
    },
    {
      label: 'Actions',
      unlabelled: true,
      width: 130,
      cell: (handout) => <HandoutActions handout={handout} show={show} />,
    },
  ];
}
