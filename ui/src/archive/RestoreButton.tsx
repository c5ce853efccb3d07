import { Button } from '@mantine/core';
import { IconRestore } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { delay } from 'es-toolkit/promise';
import { useState, type ReactElement } from 'react';
import { queryClient } from '../client/query-client.ts';
import { studyQuery } from '../study/study.ts';
import { toastError, toastWarning } from '../feedback/toast.ts';
import { RestoreDialog, restoreImages } from './RestoreDialog.tsx';

/** Long enough for the server to ask the archive. */
const CHECK_MS = 1500;

async function check(studyId: string): Promise<void> {
  await restoreImages(studyId);
  await delay(CHECK_MS);
  const { storage } = await queryClient.fetchQuery({ ...studyQuery(studyId), staleTime: 0 });
  if (storage === 'RESTORING') toastWarning('Image is still restoring');
}

/** Restore while a study is archived, and Check while it is restoring. */
export function RestoreButton({ studyId, status }: { studyId: string; status: string }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const checking = useMutation({ mutationFn: check, onError: (error) => toastError('The check failed', error) });
  if (status === 'RESTORING') {
    return (
      <Button variant="default" flex="none" loading={checking.isPending} onClick={() => checking.mutate(studyId)}>
        Check
      </Button>
    );
  }
  return (
    <>
      <Button flex="none" leftSection={<IconRestore size={14} />} onClick={() => setAsking(true)}>
        Restore
      </Button>
      {isAsking && (
        <RestoreDialog onConfirm={() => restoreImages(studyId)} onClose={() => setAsking(false)}>
          All of this study’s archived images come back.
        </RestoreDialog>
      )}
    </>
  );
}
