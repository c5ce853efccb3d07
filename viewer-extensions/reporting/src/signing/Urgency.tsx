import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { useSaveDetails } from '../editor/StudyDetails.tsx';
import { useOpenStudy } from '../session/hooks.ts';

export function Urgency(): ReactElement {
  const [ask, dialog] = useConfirm();
  const { urgent } = useOpenStudy();
  const save = useSaveDetails('study');
  const question = urgent
    ? { title: 'Confirm Urgency Change', message: 'Are you sure you want to change the urgency?' }
    : { title: 'Confirm Urgent Study', message: 'Are you sure you want to mark this study as urgent?' };
  return (
    <>
      <SegmentedControl
        aria-label="Urgency"
        data={['Routine', 'Urgent']}
        color={urgent ? 'red.9' : undefined}
        transitionDuration={0}
        value={urgent ? 'Urgent' : 'Routine'}
        onChange={() => ask({ ...question, onConfirm: () => save.mutate({ urgent: !urgent }) })}
      />
      {dialog}
    </>
  );
}
