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

const focusFirstRow = (): void => document.querySelector<HTMLElement>('tbody a')?.focus();

/** Where ↓ has no other meaning: a page just opened, the menu, or a button that chose the list. */
function enterList(event: KeyboardEvent): void {
  if (!(event.target as Element).matches('body, nav a, [aria-pressed]')) return;
  event.preventDefault();
  focusFirstRow();
}

export function SearchBox({ value, onChange, ...look }: Props): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback(onChange, 200);
  useHotkeys([
    ['/', () => box.current?.select()],
    ['ArrowDown', enterList, { preventDefault: false }],
  ]);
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
      onKeyDown={({ key }) => key === 'ArrowDown' && focusFirstRow()}
    />
  );
}
