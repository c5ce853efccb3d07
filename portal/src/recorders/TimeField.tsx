import { instantAt, zonedIso } from '@chordae/domain/dates.ts';
import { DayInput, isDay } from '@chordae/ui/forms/DayInput.tsx';
import type { ReactElement } from 'react';
import { useController, type Control, type FieldValues, type Path } from 'react-hook-form';

// The field holds the site's clock, wherever the browser is.

export const toField = (instant: string, timeZone: string): string => zonedIso(instant, timeZone).slice(0, 16);

export const fromField = (value: string, timeZone: string, daysLater = 0): string =>
  instantAt(value.slice(0, 10), value.slice(11), timeZone, daysLater);

interface Props<Values extends FieldValues> {
  control: Control<Values>;
  name: Path<Values>;
  label: string;
  onChange?: () => void;
}

export function TimeField<Values extends FieldValues>({ control, name, label, onChange }: Props<Values>): ReactElement {
  const validate = (value: string): true | string => isDay(value) || 'Type it as dd/mm/yyyy hh:mm';
  const { field, fieldState } = useController({ control, name, rules: { validate, onChange } });
  return <DayInput withTime withAsterisk data-autofocus label={label} error={fieldState.error?.message} {...field} />;
}
