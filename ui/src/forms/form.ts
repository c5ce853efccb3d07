import { ApiError } from '@chordae/domain/errors.ts';
import { toastError } from '../feedback/toast.ts';
import type { FormEventHandler } from 'react';
import {
  useForm,
  type FieldValues,
  type Path,
  type RegisterOptions,
  type UseFormProps,
  type UseFormReturn,
} from 'react-hook-form';

export interface Form<Values extends FieldValues> extends UseFormReturn<Values> {
  /** An input's props, with its error. */
  field: (name: Path<Values>, rules?: RegisterOptions<Values>) => object;
  /** A refusal is shown at the fields that it names, and under `failure` as a toast if there is one to give. */
  submit: (send: (values: Values) => Promise<unknown>, failure?: string) => FormEventHandler;
  isBusy: boolean;
}

export function useApiForm<Values extends FieldValues>(options?: UseFormProps<Values>): Form<Values> {
  const form = useForm<Values>(options);
  const { errors, isSubmitting } = form.formState;
  return {
    ...form,
    isBusy: isSubmitting,
    field: (name, rules) => ({ ...form.register(name, rules), error: errors[name]?.message }),
    submit: (send, failure) =>
      form.handleSubmit(async (values) => {
        try {
          await send(values);
        } catch (error) {
          const named = (error instanceof ApiError ? error.errors : [])
            .map(({ field, message }) => ({ name: field.split('.')[0] as Path<Values>, message }))
            .filter(({ name }) => name in values);
          for (const { name, message } of named) form.setError(name, { message }, { shouldFocus: true });
          if (named.length === 0) toastError(failure ?? 'That did not work', error);
          else if (failure) toastError(failure, named.length > 1 ? (error as ApiError).message : error);
        }
      }),
  };
}

/** Only what the user changed, so that a save never undoes someone else's change to another field. */
export function changedValues<Values extends FieldValues>(values: Values, stored: Values): Partial<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value !== undefined && value !== stored[name]),
  ) as Partial<Values>;
}

export const required = (message: string): { validate: (value: unknown) => true | string } => ({
  validate: (value) => (typeof value === 'string' && value.trim() !== '') || message,
});

/** Props for an input that only shows its value. */
export const READ_ONLY = { readOnly: true, variant: 'unstyled', placeholder: '–' } as const;
