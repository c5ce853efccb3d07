import { counted } from '@chordae/domain/counts.ts';
import { UNMATCHED_REASONS } from '@chordae/domain/recorders/matching.ts';
import { formatClock, formatDuration } from '@chordae/domain/ecg/recording.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { UnmatchedFile } from '@chordae/domain/entities/recorders.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { DOCUMENT_TYPES, documentTypesOf } from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { NativeSelect, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { StudyChoice } from './StudyChoice.tsx';

export const UNMATCHED_PATH = '/api/entity/UnmatchedFileEntity';
export type Unmatched = Presented<typeof UnmatchedFile> & { assetIdentity: string | null };

interface Props {
  file: Unmatched;
  onClose: () => void;
}

export function contentOf({ facts, pageCount }: Unmatched): string {
  if (facts) return `${formatDuration(facts.seconds)} from ${formatClock(facts.clock, 0).slice(0, -3)}`;
  return pageCount ? `PDF, ${counted(pageCount, 'page')}` : 'PDF';
}

export function FileDialog({ file, onClose }: Props): ReactElement {
  const [study, setStudy] = useState<StudyRecord | null>(null);
  const form = useApiForm({ defaultValues: { studyId: '', fileType: '' } });
  form.register('studyId', required('Choose the study'));
  const save = form.submit(async ({ studyId, fileType }) => {
    await api.post(`${UNMATCHED_PATH}/${file.id}/file`, { studyId, ...(!file.facts && { fileType }) });
    toastSuccess(file.facts ? 'Recording filed' : 'PDF filed');
    onClose();
  });
  function choose(chosen: StudyRecord | null): void {
    setStudy(chosen);
    form.setValue('studyId', chosen?.id ?? '', { shouldValidate: true });
    form.setValue(
      'fileType',
      file.reason === 'UNNAMED_PDF' && chosen && isHolterLike(chosen.studyType) ? 'HOLTER_REPORT' : '',
    );
  }
  const slots = study ? documentTypesOf(study.studyType) : [];
  const facts = {
    File: file.fileName,
    Content: contentOf(file),
    Recorder: file.assetIdentity,
    'Patient in the file': file.detail,
    'Held because': UNMATCHED_REASONS[file.reason],
  };
  return (
    <FormDialog
      title={file.facts ? 'File this recording' : 'File this PDF'}
      submitLabel="File in study"
      isBusy={form.isBusy}
      onSubmit={save}
      onClose={onClose}
    >
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Text key={name} size="xs">
            <Text span inherit c="dimmed">
              {name}:
            </Text>{' '}
            {value}
          </Text>
        ))}
      <StudyChoice
        siteId={file.siteId}
        anyType={!file.facts}
        chosen={study}
        onChoose={choose}
        error={form.formState.errors.studyId?.message}
      />
      {!file.facts && (
        <NativeSelect
          label="File as"
          withAsterisk
          data={[{ value: '', label: 'Choose…' }, ...slots.map((value) => ({ value, label: DOCUMENT_TYPES[value] }))]}
          {...form.field('fileType', required('Choose what it is'))}
          value={form.watch('fileType')}
        />
      )}
    </FormDialog>
  );
}

export function SetAsideDialog({ file, onClose }: Props): ReactElement {
  const form = useApiForm({ defaultValues: { dismissal: '' } });
  const save = form.submit((body) => api.put(`${UNMATCHED_PATH}/${file.id}`, body).then(onClose));
  return (
    <FormDialog
      title={`Set ${file.fileName} aside`}
      submitLabel="Set aside"
      isBusy={form.isBusy}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Reason"
        description="The file is kept, and can still be filed."
        withAsterisk
        data-autofocus
        {...form.field('dismissal', required('Give the reason'))}
      />
    </FormDialog>
  );
}
