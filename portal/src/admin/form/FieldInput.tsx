import { REPORT_STATUSES, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { DayInput } from '@chordae/ui/forms/DayInput.tsx';
import {
  Checkbox,
  MultiSelect,
  PasswordInput,
  Select,
  TagsInput,
  Textarea,
  TextInput,
  type InputWrapperProps,
} from '@mantine/core';
import type { ChangeEvent, ReactElement, Ref } from 'react';
import { ReferenceSelect } from '../ReferenceSelect.tsx';
import { listItems, type Draft } from './draft.ts';

interface InputProps {
  label: string;
  description?: string;
  error?: string;
  withAsterisk?: boolean;
  onBlur: () => void;
}

interface Props extends InputProps {
  field: Field;
  draft: Draft;
  onChange: (draft: Draft) => void;
  inputRef: Ref<never>;
}

// So that the inputs of one row stay level.
const HINT_BELOW: Pick<InputWrapperProps, 'inputWrapperOrder'> = {
  inputWrapperOrder: ['label', 'input', 'error', 'description'],
};
const LIST_LABELS: Record<string, string> = { ...STUDY_TYPES, ...REPORT_STATUSES };
const TYPES: Partial<Record<string, object>> = {
  clock: { type: 'time' },
  integer: { inputMode: 'numeric' },
  number: { inputMode: 'decimal' },
};

export function FieldInput({ field, draft, onChange, inputRef, ...shown }: Props): ReactElement {
  const [target, items, input] = [targetOf(field), listItems(field), { ...shown, ...HINT_BELOW, ref: inputRef }];
  if (typeof draft === 'boolean') {
    const { withAsterisk: _never, ...box } = shown;
    return (
      <Checkbox {...box} mt={4} checked={draft} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    );
  }
  if (Array.isArray(draft)) {
    const data = items?.enum?.map((value) => ({ value, label: LIST_LABELS[value] ?? value }));
    if (data) return <MultiSelect {...input} data={data} value={draft} onChange={onChange} searchable />;
    return <TagsInput {...input} size="xs" placeholder="Type one, then Enter" value={draft} onChange={onChange} />;
  }
  const value = draft as string;
  if (target)
    return (
      <ReferenceSelect
        {...shown}
        {...HINT_BELOW}
        target={target}
        chosen={value ? [value] : []}
        onChange={([id = '']) => onChange(id)}
      />
    );
  if (field.choices) {
    const data = Object.entries(field.choices).map(([key, label]) => ({ value: key, label }));
    const isOptional = !shown.withAsterisk;
    return (
      <Select
        {...input}
        data={data}
        value={value || null}
        searchable={data.length > 8}
        clearable={isOptional}
        allowDeselect={false}
        onChange={(key) => onChange(key ?? '')}
      />
    );
  }
  if (field.kind === 'date' || field.kind === 'instant')
    return <DayInput {...input} withTime={field.kind === 'instant'} value={value} onChange={onChange} />;
  const typing = {
    ...input,
    value,
    onChange: ({ currentTarget }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(currentTarget.value),
  };
  if (field.secret) return <PasswordInput {...typing} autoComplete="new-password" />;
  if (field.kind === 'longText' || field.kind === 'json') {
    return (
      <Textarea
        {...typing}
        autosize
        minRows={2}
        maxRows={14}
        styles={field.kind === 'json' ? { input: { fontFamily: 'monospace' } } : undefined}
      />
    );
  }
  return <TextInput {...typing} autoComplete="off" {...TYPES[field.format ?? field.kind]} />;
}
