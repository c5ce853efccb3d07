import { formatDate, parseDate } from '@chordae/domain/dates.ts';
import { ActionIcon, TextInput, VisuallyHidden, type TextInputProps } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import { forwardRef, useRef, useState } from 'react';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  /** `1970-12-31`, or with a time `1970-12-31T14:30`. Text that is no date yet is handed on as it was typed. */
  value: string;
  onChange: (value: string) => void;
  withTime?: boolean;
}

const ISO = /^([1-9]\d{3}-\d\d-\d\d)(?:T((?:[01]\d|2[0-3]):[0-5]\d))?$/;

/** Whether what a `DayInput` handed on is a date that exists. */
export const isDay = (value: string): boolean => ISO.test(value) && parseDate(formatDate(value.slice(0, 10))) !== null;

const dayFirst = (value: string): string =>
  value.replace(ISO, (_, day: string, time = '') => `${formatDate(day)} ${time}`.trim());

function fromTyped(typed: string, withTime?: boolean): string {
  const [, words = '', hour = '0', minute = '00'] = /^(.*?)(?: +(\d{1,2}):(\d\d))?$/.exec(typed.trim()) ?? [];
  const day = parseDate(withTime ? words : typed);
  if (!day) return typed;
  return withTime ? `${day}T${hour.padStart(2, '0')}:${minute}` : day;
}

/** Day first in every browser. A browser's own date field follows its language, so 03/04 could be either month. */
export const DayInput = forwardRef<HTMLInputElement, Props>(function DayInput(
  { value, onChange, withTime, ...input },
  ref,
) {
  const [typed, setTyped] = useState('');
  const calendar = useRef<HTMLInputElement>(null);
  const opener = (
    <>
      <ActionIcon size="sm" title="Calendar" tabIndex={-1} onClick={() => calendar.current?.showPicker()}>
        <IconCalendar size={15} />
      </ActionIcon>
      <VisuallyHidden aria-hidden>
        <input
          ref={calendar}
          type={withTime ? 'datetime-local' : 'date'}
          tabIndex={-1}
          value={isDay(value) ? value : ''}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      </VisuallyHidden>
    </>
  );
  return (
    <TextInput
      ref={ref}
      placeholder={withTime ? 'dd/mm/yyyy hh:mm' : 'dd/mm/yyyy'}
      autoComplete="off"
      rightSection={opener}
      {...input}
      value={fromTyped(typed, withTime) === value ? typed : dayFirst(value)}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(fromTyped(currentTarget.value, withTime));
      }}
    />
  );
});
