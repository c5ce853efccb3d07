import type { TextInputProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { useController, type FieldValues, type Path } from 'react-hook-form';
import { DayInput, isDay } from './DayInput.tsx';
import type { Form } from './form.ts';

interface Props<Values extends FieldValues> extends Omit<TextInputProps, 'form' | 'value' | 'onChange'> {
  form: Form<Values>;
  name: Path<Values>;
  whenEmpty: string;
  /** Why a real date will not do. */
  problemOf?: (day: string) => string | undefined;
}

/** A form's required date. */
export function DayField<Values extends FieldValues>({
  form,
  name,
  whenEmpty,
  problemOf,
  ...input
}: Props<Values>): ReactElement {
  const validate = (day: string): string | undefined => (isDay(day) ? problemOf?.(day) : 'Type a date as dd/mm/yyyy');
  const { field, fieldState } = useController({
    control: form.control,
    name,
    rules: { required: whenEmpty, validate },
  });
  return <DayInput {...input} {...field} error={fieldState.error?.message} />;
}
