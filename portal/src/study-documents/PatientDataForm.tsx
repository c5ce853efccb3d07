import { formatDateTime } from '@chordae/domain/dates.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import {
  DOCUMENT_ENDINGS,
  DOCUMENT_TYPES,
  LARGEST_DOCUMENT_BYTES,
  SLOTS,
  type Slot,
} from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { DropZone } from '@chordae/ui/forms/DropZone.tsx';
import { FileCard } from '@chordae/ui/forms/FileCard.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import type { StudyDocument } from '@chordae/ui/study/study-documents.ts';
import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { usePendingChanges } from './use-pending-changes.ts';

interface Props {
  study: StudyRecord;
  stored: StudyDocument[];
  onClose: () => void;
}

const ALL_SLOTS = keysOf(DOCUMENT_TYPES).filter((type): type is Slot => type !== 'HOLTER_REPORT');

export function PatientDataForm({ study, stored, onClose }: Props): ReactElement {
  const { chosen, leaving, choose, forget, toggleLeaving, apply } = usePendingChanges(study.id);
  const { mutate: confirm, isPending } = useMutation({ mutationFn: apply, onSuccess: (isDone) => isDone && onClose() });
  const { offered, needed } = SLOTS[study.studyType];
  const mayChange = study.actions.includes('update');

  function section(slot: Slot): ReactElement | null {
    const label = DOCUMENT_TYPES[slot];
    const kept = stored.filter(({ fileType }) => fileType === slot);
    // A file stays in view after the study has become a type without its slot.
    if (!offered.includes(slot) && kept.length === 0) return null;
    return (
      <Stack key={slot} gap={5} role="group" aria-label={label}>
        <Group gap={8} mih={20}>
          <Text size="xs" fw={600}>
            {label}
          </Text>
          {kept.length === 0 &&
            (needed.includes(slot) ? (
              <StatusBadge tone="bad">Missing</StatusBadge>
            ) : (
              <StatusBadge tone="neutral">Optional</StatusBadge>
            ))}
        </Group>
        {kept.map((document) => (
          <FileCard
            key={document.id}
            name={document.fileName ?? label}
            href={`/api/files/${document.id}`}
            isPicture={document.contentType?.startsWith('image/')}
            note={formatDateTime(document.created, study.patient.site.timeZone)}
            isLeaving={leaving.some(({ id }) => id === document.id)}
            onRemove={document.actions.includes('discard') && !isPending ? () => toggleLeaving(document) : undefined}
          />
        ))}
        {chosen
          .filter((one) => one.slot === slot)
          .map(({ key, file, sent, problem }) => (
            <FileCard
              key={key}
              name={file.name}
              note="Not uploaded yet"
              sent={sent}
              problem={problem}
              onRemove={isPending ? undefined : () => forget(key)}
            />
          ))}
        {mayChange && offered.includes(slot) && (
          <DropZone
            label={`${label} file`}
            accept={DOCUMENT_ENDINGS}
            multiple
            disabled={isPending}
            onFiles={(files) => choose(slot, files)}
          />
        )}
      </Stack>
    );
  }

  return (
    <Stack gap="sm">
      {ALL_SLOTS.map(section)}
      <Group justify="flex-end" gap={8} mt={4}>
        <Text fz={12} c="dimmed" mr="auto">
          {mayChange
            ? `PDFs and pictures, up to ${LARGEST_DOCUMENT_BYTES / 1e6} MB each`
            : 'Uploading needs full access to the site.'}
        </Text>
        <Button variant="default" disabled={isPending} onClick={onClose}>
          Cancel
        </Button>
        {mayChange && (
          <Button loading={isPending} disabled={chosen.length + leaving.length === 0} onClick={() => confirm()}>
            Confirm
          </Button>
        )}
      </Group>
    </Stack>
  );
}
