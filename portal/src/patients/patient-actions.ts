import type { Presented, Row } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { IconArrowMerge, IconPencil, IconServer, IconTrash } from '@tabler/icons-react';
import { lazy } from 'react';
import { hasPacs } from '../shell/roles.ts';
import type { Action, Closable } from '../worklist/ActionsMenu.tsx';

export type PatientRow = Row<typeof Patient>;
type Subject = { patient: Presented<typeof Patient> };
export type PatientDialogProps = Subject & Closable;

export const PATIENT_ACTIONS: Action<Subject>[] = [
  // Offered to everyone, so that those without the right are told why.
  { label: 'Edit', icon: IconPencil, dialog: lazy(() => import('./EditPatient.tsx')) },
  {
    label: 'Fetch from PACS',
    icon: IconServer,
    isFor: ({ patient }, user) => patient.actions.includes('update') && hasPacs(user, patient.siteId),
    dialog: lazy(() => import('../pacs/FetchFromPacs.tsx')),
  },
  {
    label: 'Merge with Duplicate',
    icon: IconArrowMerge,
    isFor: ({ patient }) => patient.actions.includes('update'),
    dialog: lazy(() => import('./MergePatients.tsx')),
  },
  {
    label: 'Delete',
    icon: IconTrash,
    destructive: true,
    isFor: ({ patient }) => patient.actions.includes('delete'),
    dialog: lazy(() => import('./DeletePatient.tsx')),
  },
];
