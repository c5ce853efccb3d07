import { StudyFile } from '@chordae/domain/entities/files.ts';
import { api } from '@chordae/ui/client/api.ts';
import { RestoreDialog } from '@chordae/ui/archive/RestoreDialog.tsx';
import { toastError, toastSuccess, toastWarning } from '@chordae/ui/feedback/toast.ts';
import { IconRefresh, IconRestore } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { EntityList } from './list/EntityList.tsx';
import { apiPath, refreshAll, type Item } from './records.ts';

const FILES = apiPath(StudyFile);

async function check(id: string): Promise<void> {
  if (await api.get<boolean>(`${FILES}/checkRestore/${id}`)) return toastWarning('Image is still restoring');
  const { status } = await api.get<Item>(`${FILES}/${id}`);
  if (status === 'AVAILABLE') toastSuccess('Image has been restored');
  else toastError('The image was not restored', 'Its study says why.');
  await refreshAll();
}

export function StudyFileList(): ReactElement {
  const [askedId, ask] = useState<string>();
  return (
    <EntityList
      entity={StudyFile}
      rowActions={({ id, status }) => [
        status === 'ARCHIVED' && { label: 'Restore', icon: IconRestore, onClick: () => ask(id) },
        status === 'RESTORING' && {
          label: 'Check Restore',
          icon: IconRefresh,
          onClick: () => void check(id).catch((error: unknown) => toastError('The check failed', error)),
        },
      ]}
    >
      {askedId && (
        <RestoreDialog
          onConfirm={() => api.post(`${FILES}/Restore/${askedId}`).then(refreshAll)}
          onClose={() => ask(undefined)}
        >
          Only this file comes back.
        </RestoreDialog>
      )}
    </EntityList>
  );
}
