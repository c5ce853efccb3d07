import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { blanksIn } from '@chordae/domain/reports/phrase.ts';
import type { ComponentProps, ReactElement } from 'react';
import { useReport } from '../session/hooks.ts';
import classes from './Editor.module.css';

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange' | 'value'> {
  label: string;
  text: string;
  onType: (text: string) => void;
  boxed?: boolean;
}

/** Text that reads as prose and is edited in place. Arriving by keyboard selects its first blank. */
export function SentenceBox({ label, text, onType, boxed, placeholder, ...rest }: Props): ReactElement {
  const editable = useReport((state) => state.editable);
  return (
    <div className={classes.text} data-text={text} data-boxed={boxed || undefined}>
      <textarea
        {...rest}
        rows={1}
        aria-label={label}
        value={text}
        placeholder={editable ? placeholder : undefined}
        readOnly={!editable}
        maxLength={MAX_SENTENCE}
        onChange={({ target }) => onType(target.value)}
        onFocus={({ target }) => {
          const [blank] = blanksIn(text);
          if (blank) target.setSelectionRange(text.indexOf(blank), text.indexOf(blank) + blank.length);
        }}
      />
    </div>
  );
}
