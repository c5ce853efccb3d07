import { CATALOGUE, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { findValue } from '@chordae/domain/measurements/derive.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import { unitLabel } from '@chordae/domain/measurements/units.ts';
import { Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { typingOver } from './editing/edit.ts';
import type { Measurements } from './editing/use-measurements.ts';
import { useTypedValue } from './editing/use-typed-value.ts';

interface Props {
  measurements: Measurements;
  name: MeasurementKey;
  stage?: Stage;
  label?: string;
}

/** One measurement as a form field, for use outside the table. */
export function MeasurementField({ measurements, name, stage = null, label }: Props): ReactElement {
  const entry = CATALOGUE[name];
  const value = findValue(measurements.values, name, stage)?.value;
  const { input, problem } = useTypedValue(measurements, name, value, (typed) =>
    typingOver(measurements.editor.entered(), { name, stage }, typed),
  );
  const unit = (
    <Text fz={11} c="dimmed">
      {unitLabel(entry.unit)}
    </Text>
  );
  return (
    <TextInput
      {...input}
      label={label ?? entry.label}
      readOnly={entry.computed || measurements.readOnly !== null}
      error={problem}
      rightSection={unit}
      rightSectionWidth={44}
      rightSectionPointerEvents="none"
    />
  );
}
