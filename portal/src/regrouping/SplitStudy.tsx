import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { isSealed, SEALED_SOURCE } from '@chordae/domain/regrouping.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Checkbox, Group, Modal, Select, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { PatientSelect, type PatientChoice } from '../patients/PatientSelect.tsx';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { summarise } from './study-summary.ts';
import { TileGrid } from './TileGrid.tsx';
import { useTiles } from './tiles.ts';

const NEW_STUDY = 'new';
const OPTIONS = {
  IncludeReports: ['Include reports', 'The report’s wording is copied as an unsigned draft.'],
  IncludeMeasurements: [
    'Include measurements',
    'Those drawn on these images move, and typed and cart values are copied. Otherwise the drawn ones are removed.',
  ],
  IncludeAssignedDoctor: ['Include assigned doctor'],
};

export default function SplitStudy({ study, onClose }: StudyDialogProps): ReactElement {
  const tiles = useTiles(study.id);
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const [hasChosen, setHasChosen] = useState(false);
  const [patient, setPatient] = useState<PatientChoice | null>(study.patient);
  const [destinationId, setDestinationId] = useState(NEW_STUDY);
  const [options, setOptions] = useState<string[]>([]);
  const parameters = { patientId: patient?.id, orderBy: 'studyDate', descending: true, pageSize: 100 };
  const studies = useQuery({
    queryKey: ['studies', 'ofPatient', parameters],
    queryFn: () => api.get<Page<Row<typeof Study>>>('/api/entity/StudyEntity', parameters),
    enabled: patient !== null,
  });
  const fileIds = tiles.data?.flatMap((tile) => (chosen.has(tile.id) ? tile.fileIds : [])) ?? [];
  const split = useTask({
    start: () =>
      api.post('/api/entity/StudyEntity/StudySplit', {
        SourceStudyId: study.id,
        ...(destinationId === NEW_STUDY
          ? { DestinationPatientId: patient?.id }
          : { DestinationStudyId: destinationId }),
        StudyFileEntityIds: fileIds,
        ...Object.fromEntries(options.map((option) => [option, true])),
      }),
    done: 'Split Study was successful!',
    failed: 'An error occurred. Split Study failed.',
    background: 'Your split is continuing in the background.',
    onEnded: onClose,
  });

  function content(): ReactNode {
    if (isSealed(study)) return <Text size="xs">{SEALED_SOURCE}</Text>;
    if (split.isRunning)
      return <TaskProgress label="Split in progress, please wait..." done={split.done} total={split.total} />;
    if (!hasChosen)
      return <Loaded query={tiles}>{(all) => <TileGrid tiles={all} chosen={chosen} onChange={setChosen} />}</Loaded>;
    const others = studies.data?.data.filter(({ id }) => id !== study.id) ?? [];
    return (
      <Stack gap="sm">
        <PatientSelect
          label="Patient"
          siteId={study.siteId}
          value={patient}
          onChange={(next) => (setPatient(next), setDestinationId(NEW_STUDY))}
        />
        <Select
          label="Destination Study"
          allowDeselect={false}
          data={[
            { value: NEW_STUDY, label: 'A new study' },
            ...others.map((each) => ({ value: each.id, label: summarise(each, study.patient.site.timeZone) })),
          ]}
          value={destinationId}
          onChange={(id) => setDestinationId(id ?? NEW_STUDY)}
          error={studies.error && 'Error loading studies'}
        />
        <Checkbox.Group value={options} onChange={setOptions}>
          <Stack gap={8}>
            {Object.entries(OPTIONS).map(([value, [label, description]]) => (
              <Checkbox key={value} value={value} label={label} description={description} />
            ))}
          </Stack>
        </Checkbox.Group>
      </Stack>
    );
  }

  const canGoOn = !isSealed(study) && !split.isRunning;
  return (
    <Modal opened title="Split Study" size={canGoOn && !hasChosen ? 1040 : 560} onClose={onClose}>
      <Text size="xs" c="dimmed" mb="sm">
        {describeStudy(study)}
      </Text>
      {content()}
      <Group justify="flex-end" gap={8} mt="md">
        {canGoOn && hasChosen && (
          <Button variant="default" onClick={() => setHasChosen(false)}>
            Back
          </Button>
        )}
        <Text size="xs" c="dimmed" mr="auto" role="status">
          {canGoOn &&
            (fileIds.length > 0 ? `${fileIds.length} selected` : 'Select at least one image. Shift selects a run.')}
        </Text>
        <Button variant="default" onClick={onClose}>
          {canGoOn ? 'Cancel' : 'Close'}
        </Button>
        {canGoOn && (
          <Button
            disabled={fileIds.length === 0 || !patient}
            onClick={() => (hasChosen ? split.start() : setHasChosen(true))}
          >
            {hasChosen ? 'Submit' : 'Continue'}
          </Button>
        )}
      </Group>
    </Modal>
  );
}
