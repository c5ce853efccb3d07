import type { MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { parseTyped } from '@chordae/domain/measurements/checked-value.ts';
import { formatValue } from '@chordae/domain/measurements/format.ts';
import { useEffect, useState, type ChangeEvent, type ComponentProps } from 'react';
import type { Edit } from './edit.ts';
import { saveEdit } from './save-edit.ts';
import type { Editing } from './use-measurements.ts';

export interface TypedValue {
  /** For a text input. */
  input: Omit<ComponentProps<'input'>, 'size' | 'ref'>;
  /** Why what was typed was not taken. */
  problem: string | undefined;
}

/** A field whose every keystroke shows in the values that depend on it, and which saves on Enter or on leaving. */
export function useTypedValue(
  editing: Editing,
  name: MeasurementKey,
  value: number | undefined,
  /** Null stands for an emptied field. */
  editFor: (value: number | null) => Edit | undefined,
): TypedValue {
  const { editor, subject } = editing;
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const isTyping = typed !== undefined && editing.readOnly === null;
  // A field that is taken off the page, or locked, gets no blur.
  useEffect(() => {
    if (!isTyping) return undefined;
    return () => {
      void editor.save();
      setTyped(undefined);
      setProblem(undefined);
    };
  }, [isTyping, editor]);

  function onChange({ target: { value: text } }: ChangeEvent<HTMLInputElement>): void {
    const checked = parseTyped(name, text);
    setTyped(text);
    setProblem(undefined);
    editor.setDraft('value' in checked ? editFor(checked.value) : undefined);
  }

  function enter(): boolean {
    if (typed === undefined) return true;
    const checked = parseTyped(name, typed);
    if (typed.trim() === '') {
      const removal = editFor(null);
      if (removal) void saveEdit(editing, removal);
    } else if ('problem' in checked) {
      setProblem(checked.problem);
      return false;
    }
    void editor.save();
    setTyped(undefined);
    return true;
  }

  const input: TypedValue['input'] = {
    value: typed ?? (value === undefined ? '' : formatValue(name, value, subject)),
    inputMode: 'decimal',
    autoComplete: 'off',
    maxLength: 32,
    'aria-invalid': problem !== undefined,
    onChange,
    onFocus: ({ target }) => target.select(),
    onBlur: enter,
    onKeyDown(event) {
      if (event.key === 'Enter' && !enter()) event.stopPropagation();
      if (event.key !== 'Escape' || typed === undefined) return;
      event.stopPropagation();
      editor.setDraft(undefined);
      setTyped(undefined);
    },
  };
  return { input, problem };
}
