import type { HandoutRecord } from '@chordae/domain/recorders/recorders.ts';
import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { RecordingUpload } from '@chordae/ui/ecg/RecordingUpload.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import { DueDialog, TakeBackDialog } from './TimeDialogs.tsx';
import { announce } from './refresh.ts';

/** Shows a dialog from the page, where it outlives the row that opened it. */
export type Show = (dialog: ReactNode) => void;

export function HandoutActions({ handout, show }: { handout: HandoutRecord; show: Show }): ReactElement | null {
  const { id, study, assetIdentity, returnedAt } = handout;
  if (!handout.actions.includes('update')) return null;
  const close = (): void => show(null);
  // A pressure monitor makes no EDF.
  const hasEcg = study.studyType !== 'AMBULATORY_BP';
  const awaitsRecording = hasEcg && !study.ecgId && study.procedureStatus !== 'ANALYSED';

  const upload = (): void =>
    show(
      <Modal opened title={`Upload the recording from ${assetIdentity}`} closeOnClickOutside={false} onClose={close}>
        <Text size="xs" mb="xs">
          {describeStudy(study)}
        </Text>
        <RecordingUpload path={`/api/entity/StudyEntity/${study.id}/recordings`} />
      </Modal>,
    );
  const takeBack = (): void =>
    show(<TakeBackDialog handout={handout} onClose={close} onTaken={awaitsRecording ? upload : close} />);
  const cancel = (): void =>
    show(
      <ConfirmDialog
        title="Delete this hand-out?"
        message={`For one that was entered by mistake. ${assetIdentity} will no longer be on record for ${describeStudy(study)}.`}
        confirmLabel="Delete"
        destructive
        onConfirm={() => api.delete(`/api/entity/HandoutEntity/${id}`).then(() => announce('Hand-out deleted'))}
        onClose={close}
      />,
    );
  return (
    <Group gap={4} justify="flex-end" wrap="nowrap">
      {(!returnedAt || awaitsRecording) && (
        <Button variant="default" size="compact-xs" w={84} onClick={returnedAt ? upload : takeBack}>
          {returnedAt ? 'Upload' : 'Take back'}
        </Button>
      )}
      <RowMenu
        actions={[
          hasEcg && { label: 'Upload recording', onClick: upload },
          !returnedAt && {
            label: 'Change due time',
            onClick: () => show(<DueDialog handout={handout} onClose={close} />),
          },
          !study.ecgId && { label: 'Delete hand-out', destructive: true, onClick: cancel },
        ]}
      />
    </Group>
  );
}
