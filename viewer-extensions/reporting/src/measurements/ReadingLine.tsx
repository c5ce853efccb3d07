import { READING_SOURCES } from '@chordae/domain/measurements/readings.ts';
import { unitLabel } from '@chordae/domain/measurements/units.ts';
import { postToStudy } from '@chordae/ui/study/study-channel.ts';
import { IconPhoto, IconTrash } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { ShownReading } from './editing/edit.ts';
import classes from './Measurements.module.css';
import { RowAction } from './RowAction.tsx';
import type { TableRow } from './rows.ts';
import { saveEdit } from './editing/save-edit.ts';
import type { Measurements } from './editing/use-measurements.ts';
import { useTypedValue } from './editing/use-typed-value.ts';

interface Props {
  measurements: Measurements;
  row: TableRow;
  reading: ShownReading;
  number: number;
}

export function ReadingLine({ measurements, row, reading, number }: Props): ReactElement {
  const { studyId, editor } = measurements;
  const { id, studyFileId, frame, drawing } = reading;
  const target = { name: row.entry.key, stage: row.stage, id };
  const name = `${row.entry.label} M${number}`;
  const editable = measurements.readOnly === null;
  const counts = row.value?.readingIds?.includes(id) ?? false;
  const { input, problem } = useTypedValue(measurements, target.name, reading.value, (value) =>
    value === null ? { ...target, type: 'remove' } : { ...target, type: 'change', value },
  );

  return (
    <>
      <div className={classes.reading} data-counts={counts || undefined}>
        <label title="Use this reading alone">
          <input
            type="radio"
            name={`${target.name} ${target.stage}`}
            aria-label={`${name} is primary`}
            checked={counts && (row.value?.aggregation === 'SINGLE' || row.readings.length === 1)}
            disabled={!editable}
            onChange={() => void editor.save({ ...target, type: 'makePrimary' })}
          />
          M{number}
        </label>
        <input {...input} className={classes.input} data-column="value" aria-label={name} readOnly={!editable} />
        <span className={classes.quiet}>{unitLabel(row.entry.unit)}</span>
        <span className={classes.origin}>
          {READING_SOURCES[reading.source]}
          {reading.cartSelected && reading.source === 'CART' && ', its selected value'}
          {frame && `, frame ${frame}`}
        </span>
        {studyFileId && frame && (
          <RowAction
            label={`Show ${name} on its frame`}
            column="show"
            icon={IconPhoto}
            onClick={() =>
              postToStudy(studyId, { type: 'showFrame', studyFileId, frame, readingId: id, points: drawing?.points })
            }
          />
        )}
        {editable && (
          <RowAction
            label={`Delete ${name}`}
            column="delete"
            icon={IconTrash}
            onClick={() => void saveEdit(measurements, { ...target, type: 'remove' })}
          />
        )}
      </div>
      {problem && (
        <div role="alert" data-tone="bad">
          {problem}
        </div>
      )}
    </>
  );
}
