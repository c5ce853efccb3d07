import { formatDateTime } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { isConfirmed, isHolterLike } from '@chordae/domain/holter/status.ts';
import { STORAGE_STATUSES } from '@chordae/domain/archive.ts';
import { distribution, procedureLabel, isForComparison } from '@chordae/domain/worklist/study-state.ts';
import type { ListedStudy, StudyOrder, StudyRecord } from '@chordae/domain/worklist/records.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { DeliveryBadge } from '@chordae/ui/delivery/DeliveryBadge.tsx';
import { ReportStatusBadge, StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { DocumentsButton } from '../study-documents/DocumentsButton.tsx';
import { ActionsMenu, useOpenDialog } from './ActionsMenu.tsx';
import { birthDate, PatientLink, quiet, ViewLink } from './cells.tsx';
import { studyDay } from './describe-study.ts';
import { MARK_SENT, RESTORE, STUDY_ACTIONS, TOGGLE_URGENCY, type StudyAction } from './study-actions.ts';
import { useSignedInUser } from '../accounts/SignedIn.tsx';

/** Nothing while its images are at hand. */
export const storageStatus = (study: StudyRecord): ReactNode =>
  study.storage !== 'AVAILABLE' && (
    <Shortcut action={RESTORE} study={study}>
      <StatusBadge tone={study.storage === 'RESTORING' ? 'caution' : 'neutral'}>
        {STORAGE_STATUSES[study.storage]}
      </StatusBadge>
    </Shortcut>
  );

function procedureStatus(study: StudyRecord): ReactNode {
  if (study.storage !== 'AVAILABLE') return storageStatus(study);
  const label = procedureLabel(study);
  if (!isHolterLike(study.studyType)) return study.imageCount > 0 ? label : quiet(label);
  return (
    <StatusBadge tone={label === 'Analysed' ? 'good' : label.startsWith('Error') ? 'bad' : 'neutral'}>
      {label}
    </StatusBadge>
  );
}

export function reportStatus(study: StudyRecord): ReactNode {
  const { reportStatus: status, amendmentNeeded } = study;
  if (isForComparison(study)) return <StatusBadge tone="neutral">For Comparison</StatusBadge>;
  if (!amendmentNeeded || !isConfirmed(status)) return <ReportStatusBadge status={status} />;
  return (
    <StatusBadge tone="bad" title={amendmentNeeded}>
      Needs Amendment
    </StatusBadge>
  );
}

export const urgency = ({ urgent }: StudyRecord): ReactNode =>
  urgent ? <StatusBadge tone="bad">Urgent</StatusBadge> : quiet('Routine');

function distributed(study: StudyRecord & Partial<ListedStudy>): ReactNode {
  const status = distribution(study);
  if (study.failedInPacs && status !== 'FAILED')
    return (
      <StatusBadge tone="bad" title="The report did not reach the PACS. Resend it under Actions → Send to PACS.">
        PACS Failed
      </StatusBadge>
    );
  return status ? <DeliveryBadge status={status} /> : quiet('Not Sent');
}

/** A cell that is a short way to one of the row's actions. The keyboard has the menu. */
function Shortcut({
  action,
  study,
  children,
}: {
  action: StudyAction;
  study: StudyRecord;
  children: ReactNode;
}): ReactNode {
  const [open, user] = [useOpenDialog(), useSignedInUser()];
  if (!action.isFor?.({ study }, user)) return children;
  return (
    <UnstyledButton fz="inherit" tabIndex={-1} onClick={() => open(action.dialog, { study })}>
      {children}
    </UnstyledButton>
  );
}

export const COLUMNS: (Column<StudyRecord> & { orderBy?: StudyOrder })[] = [
  { label: 'Open', unlabelled: true, width: 56, cell: (study) => <ViewLink to={studyPagePath(study.id)} /> },
  { label: 'Patient Name', orderBy: 'patientName', cell: ({ patient }) => <PatientLink patient={patient} /> },
  { label: 'Patient Id', orderBy: 'patientId', width: '7%', cell: ({ patient }) => patient.patientId },
  { label: 'Site', orderBy: 'siteName', width: '7%', cell: ({ patient }) => patient.site.siteName },
  { label: 'D.O.B', orderBy: 'dob', width: '6.4%', cell: ({ patient }) => birthDate(patient) },
  {
    label: 'Study Date',
    orderBy: 'studyDate',
    width: '6.8%',
    cell: (study) => (
      <span title={formatDateTime(study.studyDate, study.patient.site.timeZone)}>{studyDay(study)}</span>
    ),
  },
  { label: 'Study Type', orderBy: 'studyType', width: '8%', cell: ({ studyType }) => STUDY_TYPES[studyType] },
  { label: 'Procedure Status', orderBy: 'procedureStatus', width: '9.9%', cell: procedureStatus },
  { label: 'Report Status', orderBy: 'reportStatus', width: '11.2%', cell: reportStatus },
  {
    label: 'Urgency',
    orderBy: 'urgent',
    width: '5.4%',
    cell: (study) => (
      <Shortcut action={TOGGLE_URGENCY} study={study}>
        {urgency(study)}
      </Shortcut>
    ),
  },
  {
    label: 'Assigned Doctor',
    orderBy: 'assignedDoctor',
    width: '8.6%',
    cell: ({ assignedDoctor }) => assignedDoctor ?? quiet('–'),
  },
  {
    label: 'Distributed',
    orderBy: 'distributed',
    width: '6.3%',
    cell: (study) => (
      <Shortcut action={MARK_SENT} study={study}>
        {distributed(study)}
      </Shortcut>
    ),
  },
  { label: 'Documents', unlabelled: true, width: 32, cell: (study) => <DocumentsButton study={study} /> },
  {
    label: 'Actions',
    unlabelled: true,
    width: 38,
    cell: (study) => <ActionsMenu actions={STUDY_ACTIONS} subject={{ study }} />,
  },
];
