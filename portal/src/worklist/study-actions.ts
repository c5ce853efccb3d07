import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import { familyOf, isForComparison } from '@chordae/domain/worklist/study-state.ts';
import { isLoose } from '@chordae/domain/regrouping.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import {
  IconAlertCircle,
  IconArrowMerge,
  IconArrowsExchange,
  IconArrowsSplit,
  IconCheck,
  IconDatabase,
  IconEye,
  IconFileCode,
  IconFileDownload,
  IconFileZip,
  IconListDetails,
  IconPencil,
  IconPencilCog,
  IconRestore,
  IconShare,
  IconSend,
  IconServer,
  IconStethoscope,
  IconTrash,
} from '@tabler/icons-react';
import { lazy } from 'react';
import { hasPacs, sitesWhereMay } from '../shell/roles.ts';
import type { Action, Closable } from './ActionsMenu.tsx';

export type StudyDialogProps = { study: StudyRecord } & Closable;
export type StudyAction = Action<{ study: StudyRecord }>;

const mayUpdate: StudyAction['isFor'] = ({ study }) => study.actions.includes('update');
const maySend = (study: StudyRecord): boolean => study.actions.includes('send') && isConfirmed(study.reportStatus);

function hasMessaging({ siteId, patient }: StudyRecord, { superAdmin, userSiteAccess }: CurrentUser): boolean {
  const grant = userSiteAccess.find((each) => each.siteId === siteId);
  return superAdmin || (patient.site.hl7MessagingEnabled && Boolean(grant?.hl7MessagingEnabled));
}

export const PREVIEW: StudyAction = {
  label: 'Preview Report',
  icon: IconEye,
  dialog: lazy(() => import('./dialogs/PreviewReport.tsx')),
};

export const TOGGLE_URGENCY: StudyAction = {
  label: ({ study }) => (study.urgent ? 'Mark as Routine' : 'Mark as Urgent'),
  icon: IconAlertCircle,
  isFor: mayUpdate,
  dialog: lazy(() => import('./dialogs/ToggleUrgency.tsx')),
};

export const MARK_SENT: StudyAction = {
  label: 'Mark as Sent',
  icon: IconCheck,
  isFor: ({ study }) => maySend(study) && !study.distributed,
  dialog: lazy(() => import('./dialogs/MarkSent.tsx')),
};

export const RESTORE: StudyAction = {
  label: ({ study }) => (study.storage === 'RESTORING' ? 'Check Restore' : 'Restore Images'),
  icon: IconRestore,
  isFor: ({ study }) => study.storage !== 'AVAILABLE',
  dialog: lazy(() => import('../archive/RestoreStudy.tsx')),
};

/** The Actions menu of a study's row, from top to bottom. */
export const STUDY_ACTIONS: StudyAction[] = [
  PREVIEW,
  RESTORE,
  {
    label: 'Download Report',
    icon: IconFileDownload,
    isFor: mayUpdate,
    dialog: lazy(() => import('./dialogs/DownloadReport.tsx')),
  },
  {
    label: 'Send Report',
    icon: IconSend,
    isFor: ({ study }, user) => maySend(study) && hasMessaging(study, user),
    dialog: lazy(() => import('./dialogs/SendReport.tsx')),
  },
  {
    label: 'Send to HL7 Bucket',
    icon: IconSend,
    isFor: ({ study }, user) => maySend(study) && user.superAdmin,
    dialog: lazy(() => import('./dialogs/SendToBucket.tsx')),
  },
  {
    label: ({ study }) => (study.actions.includes('send') ? 'Send to PACS' : 'PACS History'),
    icon: IconServer,
    isFor: ({ study }, user) => hasPacs(user, study.siteId),
    dialog: lazy(() => import('../pacs/SendToPacs.tsx')),
  },
  MARK_SENT,
  TOGGLE_URGENCY,
  {
    label: 'Add to Reporting Queue',
    icon: IconListDetails,
    isFor: ({ study }) => study.actions.includes('update') && isForComparison(study),
    dialog: lazy(() => import('../pacs/QueueForReport.tsx')),
  },
  {
    label: 'Assign Doctor',
    icon: IconStethoscope,
    isFor: mayUpdate,
    dialog: lazy(() => import('./dialogs/AssignDoctor.tsx')),
  },
  {
    label: 'Share Study',
    icon: IconShare,
    isFor: ({ study }, user) => sitesWhereMay(user, ShareLink.rights.create).some(({ id }) => id === study.siteId),
    dialog: lazy(() => import('../shares/ShareDialog.tsx')),
  },
  {
    label: 'Update Study',
    icon: IconPencil,
    isFor: mayUpdate,
    dialog: lazy(() => import('./dialogs/UpdateStudy.tsx')),
  },
  {
    label: 'Update Study (Admin)',
    icon: IconPencilCog,
    isFor: (_, user) => user.superAdmin,
    dialog: lazy(async () => ({ default: (await import('./dialogs/UpdateStudy.tsx')).UpdateStudyAsAdmin })),
  },
  {
    label: 'Move to Another Patient',
    icon: IconArrowsExchange,
    isFor: mayUpdate,
    dialog: lazy(() => import('./dialogs/MoveStudy.tsx')),
  },
  {
    label: 'Download Study',
    icon: IconFileZip,
    isFor: ({ study }) => study.actions.includes('download') && study.studyInstanceUID !== null,
    dialog: lazy(() => import('../downloads/DownloadStudy.tsx')),
  },
  {
    label: 'Merge Study',
    icon: IconArrowMerge,
    isFor: ({ study }) => study.actions.includes('merge'),
    dialog: lazy(() => import('../regrouping/MergeStudy.tsx')),
  },
  {
    label: 'Join to Another Study',
    icon: IconArrowMerge,
    isFor: ({ study }) => study.actions.includes('update') && isLoose(study),
    dialog: lazy(() => import('../regrouping/JoinStudy.tsx')),
  },
  {
    label: 'Split Study',
    icon: IconArrowsSplit,
    isFor: ({ study }) => study.actions.includes('split') && study.imageCount > 0,
    dialog: lazy(() => import('../regrouping/SplitStudy.tsx')),
  },
  {
    label: 'Image Storage',
    icon: IconDatabase,
    isFor: ({ study: { actions, imageCount, patient } }) =>
      actions.includes('store') && imageCount > 0 && Boolean(patient.site.archiveId ?? patient.site.ahiDatastoreId),
    dialog: lazy(() => import('../archive/StorageDialog.tsx')),
  },
  {
    label: 'Create SR File',
    icon: IconFileCode,
    isFor: ({ study }, user) => user.superAdmin && familyOf(study.studyType) === 'ECHO',
    dialog: lazy(() => import('./dialogs/CreateSrFile.tsx')),
  },
  {
    label: 'Delete Study',
    icon: IconTrash,
    destructive: true,
    isFor: ({ study }) => study.actions.includes('delete'),
    dialog: lazy(() => import('./dialogs/DeleteStudy.tsx')),
  },
];
