import { MAX_TEXT } from '@chordae/domain/reports/content.ts';
import { reportData, typeText } from '@chordae/domain/reports/text.ts';
import { useConfirm, type Question } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import classes from './Editor.module.css';

/** The whole report as one text, started from the generated one. */
export function PlainText(): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const text = useReport(({ content, context }) => reportData(content, context.template));
  const edited = useReport(({ content }) => content.plainText !== null);
  const [ask, dialog] = useConfirm();
  const startAgain: Question = {
    title: 'Start again from the draft',
    message: 'Your edits to this text are replaced by the generated report. Saved versions stay in the history.',
    destructive: true,
    onConfirm: () => edit((content) => ({ ...content, plainText: null })),
  };
  return (
    <>
      <textarea
        className={classes.plainText}
        aria-label="Report text"
        value={text}
        readOnly={!editable}
        maxLength={MAX_TEXT}
        onChange={({ target: { value } }) => edit((content, { template }) => typeText(content, template, value))}
      />
      {editable && edited && (
        <div className={classes.note}>
          Numbers still follow the measurements. The wording is yours.
          <Button variant="subtle" size="compact-xs" flex="none" onClick={() => ask(startAgain)}>
            Start again
          </Button>
        </div>
      )}
      {dialog}
    </>
  );
}
