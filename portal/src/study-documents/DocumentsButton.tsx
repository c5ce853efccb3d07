import { DOCUMENT_TYPES, missingDocuments } from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { ActionIcon } from '@mantine/core';
import { IconFileCheck, IconFileUpload } from '@tabler/icons-react';
import { lazy, type ReactElement } from 'react';
import { useOpenDialog } from '../worklist/ActionsMenu.tsx';

const DocumentsDialog = lazy(() => import('./DocumentsDialog.tsx'));

export function DocumentsButton({ study }: { study: StudyRecord }): ReactElement {
  const open = useOpenDialog();
  const missing = missingDocuments(study).map((slot) => DOCUMENT_TYPES[slot]);
  const isComplete = missing.length === 0;
  const label = `Upload Documents: ${isComplete ? 'complete' : `missing ${missing.join(', ')}`}`;
  const Glyph = isComplete ? IconFileCheck : IconFileUpload;
  return (
    <ActionIcon
      size="sm"
      aria-label={label}
      title={label}
      c={isComplete ? 'var(--good)' : 'var(--bad)'}
      style={{ verticalAlign: 'middle' }}
      onClick={(event) => {
        event.stopPropagation();
        open(DocumentsDialog, { study });
      }}
    >
      <Glyph size={17} stroke={1.6} />
    </ActionIcon>
  );
}
