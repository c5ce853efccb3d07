import { Kbd, TextInput } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef, type ReactElement } from 'react';

interface Props {
  value: string;
  onChange: (value: string) => void;
  placeholder: string;
  w: number;
}

export function SearchBox({ value, onChange, ...look }: Props): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback(onChange, 200);
  useHotkeys([['/', () => box.current?.select()]]);
  useEffect(() => {
    if (box.current && document.activeElement !== box.current) box.current.value = value;
  }, [value]);
  return (
    <TextInput
      ref={box}
      {...look}
      aria-label="Search"
      maxLength={200}
      leftSection={<IconSearch size={15} />}
      rightSection={<Kbd size="xs">/</Kbd>}
      onChange={(event) => search(event.currentTarget.value)}
      onKeyDown={({ key }) => key === 'ArrowDown' && document.querySelector<HTMLElement>('tbody a')?.focus()}
    />
  );
}
