import { readerOf } from '@chordae/domain/reports/reader.ts';
import { fieldsOf, type Section } from '@chordae/domain/reports/template.ts';
import { NumberInput, SimpleGrid, type NumberInputProps } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import classes from './Editor.module.css';

function Entry({ name, ...props }: { name: string } & NumberInputProps): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const field = fieldsOf(useReport(({ context }) => context.template)).get(name);
  const value = useReport(({ content }) => content.entries[name]);
  const standIn = useReport(
    ({ content, context }) => field?.otherwise && readerOf(content, context).lookup(field.otherwise),
  );
  const problem = useReport(({ checks }) => checks.blocking.find((each) => each.field === name)?.message);
  // "9." on the way to "9.5" is not yet a number of its own.
  const [typed, setTyped] = useState<string | number>();
  return (
    <NumberInput
      {...props}
      aria-label={field?.label}
      placeholder={standIn ?? undefined}
      hideControls
      allowNegative={false}
      // In a count, `31,567` is thousands and never a fraction.
      {...(field?.counts && field.decimals === 0
        ? { allowDecimal: false, thousandSeparator: ',', allowedDecimalSeparators: ['.'] }
        : { allowedDecimalSeparators: ['.', ','] })}
      readOnly={!editable}
      error={typed === undefined && problem}
      value={typed ?? value ?? ''}
      onBlur={() => setTyped(undefined)}
      onValueChange={({ floatValue, value: text }, { source }) => {
        if (String(source) !== 'event') return;
        setTyped(text);
        edit((content) => {
          const { [name]: _old, ...others } = content.entries;
          return { ...content, entries: floatValue === undefined ? others : { ...others, [name]: floatValue } };
        });
      }}
    />
  );
}

const withUnit = ({ label, unit }: { label: string; unit: string }): string => (unit ? `${label} (${unit})` : label);

/** A section's number fields: a stress test's stages, calcium scores, doses. */
export function Entries({ section: { grid, fields } }: { section: Section }): ReactElement {
  const columns = Object.entries(grid?.columns ?? {});
  const hasReadings = useReport(({ content }) => content.ambulatory !== undefined);
  const count = Object.keys(fields ?? {}).length;
  return (
    <>
      {grid && !(grid.fromReadings && hasReadings) && (
        <table className={classes.grid} aria-label={grid.heading}>
          <thead>
            <tr>
              <th>{grid.rowLabel}</th>
              {columns.map(([column, field]) => (
                <th key={column} title={field.unit}>
                  {field.label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Object.entries(grid.rows).map(([row, label]) => (
              <tr key={row}>
                <th scope="row">{label}</th>
                {columns.map(([column]) => (
                  <td key={column}>
                    <Entry name={`${row}.${column}`} styles={{ input: { height: 24, minHeight: 24 } }} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {fields && (
        <SimpleGrid cols={count > 4 ? 3 : Math.max(2, count)} spacing={8} my={6} style={{ alignItems: 'end' }}>
          {Object.entries(fields).map(([name, field]) => (
            <Entry key={name} name={name} label={withUnit(field)} />
          ))}
        </SimpleGrid>
      )}
    </>
  );
}
