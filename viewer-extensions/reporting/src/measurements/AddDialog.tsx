import { CATALOGUE, ENTRIES, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { parseTyped } from '@chordae/domain/measurements/checked-value.ts';
import { formatValue } from '@chordae/domain/measurements/format.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import type { MeasurementSheet } from '@chordae/domain/measurements/sheet.ts';
import { unitLabel } from '@chordae/domain/measurements/units.ts';
import { api } from '@chordae/ui/client/api.ts';
import { sheetPath } from '@chordae/ui/study/measurement-sheet.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, CloseButton, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';
import { MeasurementSelect } from './MeasurementSelect.tsx';
import { adoptSheet } from './editing/sheet-cache.ts';

interface Line {
  name: MeasurementKey | null;
  text: string;
  /** Unrounded, as the measurement service's viewer gave it. A line that is changed counts as typed. */
  offered?: number;
}

const BLANK: Line = { name: null, text: '' };
const MEASURABLE = ENTRIES.filter(({ computed }) => !computed);

function problemOf({ name, text }: Line): { field: 'type' | 'value'; message: string } | undefined {
  if (!name) return text.trim() ? { field: 'type', message: 'Choose a measurement.' } : undefined;
  const checked = parseTyped(name, text);
  return 'problem' in checked ? { field: 'value', message: checked.problem } : undefined;
}

interface Props {
  studyId: string;
  stage: Stage;
  offered?: { name: MeasurementKey; value: number }[];
  onCreated?: () => void;
  onClose: () => void;
}

export function AddDialog({ studyId, stage, offered = [], onCreated, onClose }: Props): ReactElement {
  const [lines, setLines] = useState<Line[]>([
    ...offered.map(({ name, value }): Line => ({ name, text: formatValue(name, value), offered: value })),
    BLANK,
  ]);
  const [wasSubmitted, setSubmitted] = useState(false);
  const readings = lines.flatMap(({ name, text, offered: exact }) =>
    name
      ? [{ name, stage, value: exact ?? text, unit: CATALOGUE[name].unit, fromServiceViewer: exact !== undefined }]
      : [],
  );
  const create = useMutation({
    mutationFn: () => api.post<MeasurementSheet>(sheetPath(studyId), { readings }),
    onSuccess(sheet) {
      adoptSheet(studyId, sheet);
      toastSuccess('Update Successful', 'New Measurement Created');
      onCreated?.();
      onClose();
    },
    onError: (error) => toastError('Update failed', error),
  });

  /** There is always one more line to fill. */
  function change(index: number, { name, text }: Line): void {
    const changed = lines.with(index, { name, text });
    setLines(changed.at(-1)?.name ? [...changed, BLANK] : changed);
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    setSubmitted(true);
    if (readings.length > 0 && !lines.some(problemOf) && !create.isPending) create.mutate();
  }

  return (
    <Modal opened onClose={onClose} title="Add New Measurement" size={480} closeOnClickOutside={false}>
      <Stack component="form" gap={8} onSubmit={submit}>
        {stage && <Text size="xs">Stage: {stage}</Text>}
        {lines.map((line, index) => {
          const problem = wasSubmitted ? problemOf(line) : undefined;
          return (
            <div key={index}>
              <Group gap={8} wrap="nowrap">
                <MeasurementSelect
                  flex={1}
                  aria-label={`Type ${index + 1}`}
                  placeholder={index === 0 ? 'Measurement' : 'Another measurement'}
                  data-autofocus={(index === 0 && offered.length === 0) || undefined}
                  entries={MEASURABLE}
                  value={line.name}
                  error={problem?.field === 'type'}
                  onChange={({ key }) => change(index, { ...line, name: key })}
                />
                <TextInput
                  w={100}
                  aria-label={`Value ${index + 1}`}
                  placeholder="Value"
                  inputMode="decimal"
                  maxLength={32}
                  value={line.text}
                  error={problem?.field === 'value'}
                  onChange={({ target }) => change(index, { ...line, text: target.value })}
                />
                <Text size="xs" c="dimmed" w={44}>
                  {line.name && unitLabel(CATALOGUE[line.name].unit)}
                </Text>
                <CloseButton
                  size="sm"
                  aria-label={`Remove line ${index + 1}`}
                  tabIndex={-1}
                  style={{ visibility: index === lines.length - 1 ? 'hidden' : undefined }}
                  onClick={() => setLines(lines.toSpliced(index, 1))}
                />
              </Group>
              {problem && (
                <Text role="alert" fz={12} c="var(--bad)" mt={2}>
                  {problem.message}
                </Text>
              )}
            </div>
          );
        })}
        <Group justify="flex-end" gap={8} mt={8}>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={readings.length === 0} loading={create.isPending}>
            Create Measurement(s)
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
