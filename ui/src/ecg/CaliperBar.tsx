import { counted } from '@chordae/domain/counts.ts';
import { CALIPERS, readCalipers, type CaliperKind } from '@chordae/domain/ecg/calipers.ts';
import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { NumberChoice } from './NumberChoice.tsx';
import { Readings } from './Readings.tsx';
import type { CaliperState } from './use-calipers.ts';

export function CaliperBar({ state }: { state: CaliperState }): ReactElement {
  const readings = readCalipers(state.calipers, state.beats);
  return (
    <Group gap={8}>
      <SegmentedControl
        aria-label="Caliper"
        data={Object.entries(CALIPERS).map(([value, label]) => ({ value, label }))}
        value={state.tool}
        onChange={(tool) => state.choose(tool as CaliperKind)}
      />
      <NumberChoice
        label="Beats that the RR caliper spans"
        choices={[1, 2, 3, 5, 10]}
        text={(beats) => `RR over ${counted(beats, 'beat')}`}
        value={state.beats}
        onChange={state.setBeats}
      />
      {readings.length === 0 ? (
        <Text size="xs" c="dimmed">
          Drag on the paper to measure, or press Enter on it.
        </Text>
      ) : (
        <>
          <Readings label="Caliper readings" readings={readings} />
          <Button variant="subtle" size="compact-xs" fw={400} onClick={state.clear}>
            Clear
          </Button>
        </>
      )}
    </Group>
  );
}
