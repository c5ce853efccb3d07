import { formatDate } from '@chordae/domain/dates.ts';
import { Button, Group, Popover } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { DayInput, isDay } from '../forms/DayInput.tsx';

type Ends = Record<'from' | 'to', string>;

interface Props extends Ends {
  label: string;
  onChange: (end: Partial<Ends>) => void;
}

/** Half a date filters nothing. */
function End(props: { label: string; day: string; onDay: (day: string) => void }): ReactElement {
  const [value, setValue] = useState(props.day);
  function change(typed: string): void {
    setValue(typed);
    if (isDay(typed) || props.day) props.onDay(isDay(typed) ? typed : '');
  }
  return <DayInput w={130} label={props.label} value={value} onChange={change} />;
}

export function DateRangeFilter({ label, onChange, ...ends }: Props): ReactElement {
  const range = [ends.from, ends.to].filter(Boolean).map(formatDate).join(' – ');
  const input = (name: string, end: keyof Ends): ReactElement => (
    <End label={name} day={ends[end]} onDay={(day) => onChange({ [end]: day })} />
  );
  return (
    <Popover position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant={range ? 'light' : 'default'}
          fw={400}
          title={label}
          rightSection={<IconChevronDown size={14} />}
        >
          {range || label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <Group gap="xs">
          {input('From', 'from')}
          {input('To', 'to')}
        </Group>
      </Popover.Dropdown>
    </Popover>
  );
}
