import { Button } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { lazy, type ReactNode } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { editableSites } from '../shell/roles.ts';
import { useOpenDialog } from '../worklist/ActionsMenu.tsx';

const UploadStudy = lazy(() => import('./UploadStudy.tsx'));

export function UploadStudyButton(): ReactNode {
  const open = useOpenDialog();
  if (editableSites(useSignedInUser()).length === 0) return null;
  return (
    <Button variant="default" leftSection={<IconUpload size={15} />} onClick={() => open(UploadStudy, {})}>
      Upload Study
    </Button>
  );
}
