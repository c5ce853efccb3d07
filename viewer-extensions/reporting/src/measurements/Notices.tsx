import { isChild } from '@chordae/domain/measurements/subject.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import classes from './Measurements.module.css';
import { takeInCartValues } from './editing/sheet-cache.ts';
import type { Measurements } from './editing/use-measurements.ts';

function missingForRanges({ subject, values }: Measurements): string | undefined {
  if (values.length === 0) return undefined;
  if (subject.age === null) return 'No ranges are shown, because the birth date is not recorded.';
  const hasSize = values.some(({ key }) => key === 'bsa');
  if (isChild(subject)) return hasSize ? undefined : 'Z-scores need height and weight. Enter them under General.';
  if (subject.gender !== 'MALE' && subject.gender !== 'FEMALE') {
    return 'Ranges that depend on sex are not shown, because it is not recorded as male or female.';
  }
  return hasSize ? undefined : 'Indexed values need height and weight. Enter them under General.';
}

/** What a reader should know before trusting the table. */
export function Notices({ measurements }: { measurements: Measurements }): ReactElement {
  const { studyId, unsaved, unreadable, importWaiting, readOnly } = measurements;
  const takeIn = useMutation({ mutationFn: () => takeInCartValues(studyId) });
  const missing = missingForRanges(measurements);
  return (
    <>
      {unsaved.failure !== undefined && (
        <div className={classes.notice} data-tone="bad" role="alert">
          Not saved. {explain(unsaved.failure)} Your changes are kept and will be sent again.
        </div>
      )}
      {[...new Set(unreadable)].map((problem) => (
        <div key={problem} className={classes.notice} data-tone="bad">
          A report from the cart was not read. {problem}
        </div>
      ))}
      {importWaiting && (
        <div className={classes.notice} data-tone="caution">
          The cart's report has changes that are not in this table.
          {readOnly === null && (
            <Button
              variant="default"
              size="compact-xs"
              flex="none"
              loading={takeIn.isPending}
              onClick={() => takeIn.mutate()}
            >
              Take them in
            </Button>
          )}
        </div>
      )}
      {missing && <div className={classes.notice}>{missing}</div>}
    </>
  );
}
