import { CATALOGUE, type CatalogueEntry, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { AGGREGATIONS, type Aggregation } from '@chordae/domain/measurements/entry.ts';
import { formatValue, formatWithUnit } from '@chordae/domain/measurements/format.ts';
import { unitLabel } from '@chordae/domain/measurements/units.ts';
import { postToStudy } from '@chordae/ui/study/study-channel.ts';
import { IconChevronRight, IconRulerMeasure } from '@tabler/icons-react';
import { memo, type ReactElement } from 'react';
import { typingOver } from './editing/edit.ts';
import { Judgement, toneOf } from './Judgement.tsx';
import classes from './Measurements.module.css';
import { RowAction } from './RowAction.tsx';
import { SOURCES, type TableRow } from './rows.ts';
import type { Editing } from './editing/use-measurements.ts';
import { useTypedValue } from './editing/use-typed-value.ts';

interface Props {
  editing: Editing;
  row: TableRow;
  /** The previous study's value as it is shown, or undefined where there is no such study. */
  previous: string | undefined;
  /** Given while the row is open. */
  details: ReactElement | false;
  onToggle: (key: MeasurementKey) => void;
}

function inputsOf({ formulas: [formula] }: CatalogueEntry): string {
  return (Object.keys(formula?.inputs ?? {}) as MeasurementKey[]).map((key) => CATALOGUE[key].label).join(', ');
}

function Row({ editing, row, previous, details, onToggle }: Props): ReactElement {
  const { studyId, editor, subject, readOnly } = editing;
  const { entry, stage, value, readings, withheld } = row;
  const { key, label } = entry;
  const slot = { name: key, stage };
  const isOpen = details !== false;
  const { input, problem } = useTypedValue(editing, key, value?.value, (typed) =>
    typingOver(editor.entered(), slot, typed),
  );
  const editable = readOnly === null && !entry.computed;
  const shown = (number: number): string => formatValue(key, number, subject);
  const cartValue =
    value?.cartValue !== undefined && shown(value.cartValue) !== shown(value.value) ? value.cartValue : undefined;
  const warning = problem ?? (withheld && `${withheld} Check its inputs: ${inputsOf(entry)}.`);
  const colSpan = previous === undefined ? 6 : 7;

  return (
    <>
      <tr className={classes.row} data-key={key} data-open={isOpen || undefined}>
        <th scope="row">
          <button
            type="button"
            className={classes.name}
            data-column="name"
            aria-expanded={isOpen}
            onClick={() => onToggle(key)}
          >
            <IconChevronRight size={12} />
            <span>
              {label}
              {readings.length > 1 && <small> ×{readings.length}</small>}
            </span>
          </button>
        </th>
        <td className={classes.number} data-tone={toneOf(value?.assessment.grade)}>
          {editable ? (
            <input {...input} className={classes.input} data-column="value" aria-label={label} />
          ) : (
            <span className={classes.value}>{value && shown(value.value)}</span>
          )}
        </td>
        <td className={classes.quiet}>{unitLabel(entry.unit)}</td>
        <td>{value && <Judgement {...value.assessment} />}</td>
        {previous !== undefined && <td className={classes.previous}>{previous}</td>}
        <td className={classes.quiet}>
          {value?.aggregation && readings.length > 1 && (
            <select
              className={classes.select}
              aria-label={`${label} type`}
              disabled={!editable}
              value={value.aggregation}
              onChange={({ target }) =>
                void editor.save({ ...slot, type: 'aggregate', aggregation: target.value as Aggregation })
              }
            >
              {Object.entries(AGGREGATIONS).map(([aggregation, name]) => (
                <option key={aggregation} value={aggregation}>
                  {name}
                </option>
              ))}
            </select>
          )}
          {value && <div>{SOURCES[value.source]}</div>}
          {cartValue !== undefined && (
            <div data-tone="caution" title={`The cart made it ${formatWithUnit(key, cartValue, subject)}`}>
              Cart {shown(cartValue)}
            </div>
          )}
        </td>
        <td>
          {editable && entry.tools && (
            <RowAction
              label={`Measure ${label} in the viewer`}
              column="measure"
              icon={IconRulerMeasure}
              onClick={() => postToStudy(studyId, { type: 'measure', key, stage })}
            />
          )}
        </td>
      </tr>
      {warning && (
        <tr>
          <td colSpan={colSpan} className={classes.problem}>
            <div role="alert">{warning}</div>
          </td>
        </tr>
      )}
      {isOpen && (
        <tr>
          <td colSpan={colSpan} className={classes.details}>
            {details}
          </td>
        </tr>
      )}
    </>
  );
}

const appearanceOf = ({ editing, row, previous }: Props): string =>
  JSON.stringify([editing.subject, editing.readOnly, row.value, row.readings.length, row.withheld, previous]);

/** A keystroke changes a few rows of a hundred, and only those are drawn again. */
export const MeasurementRow = memo(Row, (a, b) => !a.details && !b.details && appearanceOf(a) === appearanceOf(b));
