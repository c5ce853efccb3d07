import type { Stage } from '@chordae/domain/measurements/readings.ts';
import { useStudy } from '@chordae/ui/study/study.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import { IconLock, IconPlus } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { ServiceMenu } from '../measurement-service/ServiceMenu.tsx';
import { AddDialog } from './AddDialog.tsx';
import { ExportButton } from './ExportButton.tsx';
import classes from './Measurements.module.css';
import type { Measurements } from './editing/use-measurements.ts';

export function Toolbar({ measurements, stage }: { measurements: Measurements; stage: Stage }): ReactElement {
  const { studyId, editor, unsaved, readOnly } = measurements;
  const study = useStudy(studyId).data;
  const [isAdding, setAdding] = useState(false);

  async function save(): Promise<void> {
    // A value that was refused stays in its field, and must not pass for saved.
    const refused = document.querySelector<HTMLElement>(`.${classes.input}[aria-invalid="true"]`);
    if ((await editor.save()) && !refused) toastSuccess('Update Successful', 'Measurements Updated');
    refused?.focus();
  }

  if (readOnly !== null) {
    return (
      <div className={classes.toolbar}>
        <IconLock size={14} />
        <span>{readOnly}</span>
        <ExportButton measurements={measurements} />
      </div>
    );
  }
  return (
    <div className={classes.toolbar}>
      <Button variant="default" leftSection={<IconPlus size={14} />} onClick={() => setAdding(true)}>
        Add Measurement
      </Button>
      {study?.patient.site.measurementServiceId && study.imageCount > 0 && <ServiceMenu {...{ study, stage }} />}
      <span role="status">{unsaved.queue.length > 0 && unsaved.failure === undefined && 'Saving…'}</span>
      <ExportButton measurements={measurements} />
      <Button onClick={save}>Save</Button>
      {isAdding && <AddDialog {...{ studyId, stage }} onClose={() => setAdding(false)} />}
    </div>
  );
}
