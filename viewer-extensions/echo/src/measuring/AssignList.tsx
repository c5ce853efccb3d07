import { readingsFrom } from '@chordae/domain/measuring/drawn-readings.ts';
import type { Measured } from '@chordae/domain/measuring/tools.ts';
import { type CatalogueEntry, entriesDrawnWith, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { checkValue } from '@chordae/domain/measurements/checked-value.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { Combobox, Text, TextInput, useCombobox } from '@mantine/core';
import { type ReactElement, useEffect, useState } from 'react';
import classes from './Measuring.module.css';

interface Props {
  tool: ViewerTool;
  measured: Measured;
  /** The value that the study has now, ready to show. */
  currentValue: (key: MeasurementKey) => string | undefined;
  onAssign: (key: MeasurementKey) => void;
}

/** Why the result cannot be this measurement, where it cannot. */
function objection({ key }: CatalogueEntry, tool: ViewerTool, measured: Measured): string | undefined {
  const readings = readingsFrom(key, tool, measured);
  const checks =
    'problem' in readings ? [readings] : readings.map(({ name, value, unit }) => checkValue(name, value, unit));
  return checks.find((check) => 'problem' in check)?.problem;
}

function matches({ label, group, key }: CatalogueEntry, search: string): boolean {
  const text = `${label} ${key} ${group}`.toLowerCase();
  return search.split(' ').every((word) => text.includes(word));
}

/** The measurements that this tool takes. One click, or a few letters and Enter, assigns the result. */
export function AssignList({ tool, measured, currentValue, onAssign }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({ opened: true });
  const search = typed.trim().toLowerCase();
  const rank = ({ label }: CatalogueEntry): number => (label.toLowerCase().startsWith(search) ? 0 : 1);
  const found = entriesDrawnWith(tool).filter((entry) => matches(entry, search));
  // What the result cannot be takes no room, unless it is asked for by name or nothing else is left.
  const possible = found.filter((entry) => !objection(entry, tool, measured));
  const entries = search || possible.length === 0 ? found : possible;
  const groups = Map.groupBy(
    entries.toSorted((a, b) => rank(a) - rank(b)),
    ({ group }) => group,
  );
  // Enter alone assigns nothing: the first of a long list is rarely what was measured.
  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(() => {
    if (search) selectFirstOption();
    else resetSelectedOption();
  }, [search, selectFirstOption, resetSelectedOption]);

  return (
    <Combobox store={combobox} size="xs" onOptionSubmit={(key) => onAssign(key as MeasurementKey)}>
      <Combobox.EventsTarget>
        <TextInput
          autoFocus
          aria-label="Assign to"
          placeholder="Assign to…"
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
      </Combobox.EventsTarget>
      <Combobox.Options className={classes.options} aria-label="Measurements">
        {[...groups].map(([group, members]) => (
          <Combobox.Group key={group} label={group}>
            {members.map((entry) => {
              const problem = objection(entry, tool, measured);
              return (
                <Combobox.Option
                  key={entry.key}
                  value={entry.key}
                  className={classes.option}
                  disabled={Boolean(problem)}
                  title={problem}
                >
                  <span>{entry.label}</span>
                  <Text span inherit c="dimmed" flex="none" aria-hidden>
                    {currentValue(entry.key)}
                  </Text>
                </Combobox.Option>
              );
            })}
          </Combobox.Group>
        ))}
        {entries.length === 0 && <Combobox.Empty>No measurement of this kind matches.</Combobox.Empty>}
      </Combobox.Options>
    </Combobox>
  );
}
