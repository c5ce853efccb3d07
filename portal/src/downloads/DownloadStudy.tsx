import { saveFrom } from '@chordae/ui/client/download.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Radio, Stack, Text } from '@mantine/core';
import { useState, type FormEvent, type ReactElement } from 'react';
import RestoreStudy from '../archive/RestoreStudy.tsx';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { Deidentify } from './Deidentify.tsx';

export default function DownloadStudy({ study, onClose }: StudyDialogProps): ReactElement {
  const [kind, setKind] = useState('whole');
  const [isMasking, setMasking] = useState(false);
  if (study.storage !== 'AVAILABLE') return <RestoreStudy study={study} onClose={onClose} />;
  if (isMasking) return <Deidentify study={study} onClose={onClose} />;

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (kind !== 'whole') return setMasking(true);
    saveFrom(`/api/files/alldicom/${study.id}`);
    onClose();
  }
  return (
    <FormDialog
      title="Download Study"
      submitLabel={kind === 'whole' ? 'Download' : 'Continue'}
      isBusy={false}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="xs" c="dimmed">
        {describeStudy(study)}
      </Text>
      <Radio.Group aria-label="What to download" value={kind} onChange={setKind}>
        <Stack gap="xs">
          <Radio
            value="whole"
            label="With the patient’s identity"
            description="Every DICOM file and a DICOMDIR, in a zip, for another clinic or a disc."
          />
          <Radio
            value="masked"
            label="De-identified"
            description="Images only, for teaching or research. You check the masks over burned-in text."
          />
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
