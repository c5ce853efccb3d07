import { ArchivedNotice, useRestoredToast } from '@chordae/ui/archive/ArchivedNotice.tsx';
import { RestoreDialog, restoreImages } from '@chordae/ui/archive/RestoreDialog.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { Modal, Text } from '@mantine/core';
import { useEffect, type ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';

function Progress({ study: listed, onClose }: StudyDialogProps): ReactElement {
  const study = useStudy(listed.id).data ?? listed;
  useRestoredToast(study.storage);
  useEffect(() => {
    if (study.storage === 'AVAILABLE') onClose();
  }, [study.storage, onClose]);
  return (
    <Modal opened title="Restore Images" onClose={onClose}>
      <Text size="xs" c="dimmed">
        {describeStudy(study)}
      </Text>
      <ArchivedNotice study={study} />
    </Modal>
  );
}

/** Asks before restoring, or shows how a restore is going. */
export default function RestoreStudy({ study, onClose }: StudyDialogProps): ReactElement {
  if (study.storage === 'RESTORING' || study.storageProblem) return <Progress {...{ study, onClose }} />;
  return (
    <RestoreDialog onConfirm={() => restoreImages(study.id)} onClose={onClose}>
      {describeStudy(study)}. Its images are in the archive.
    </RestoreDialog>
  );
}
