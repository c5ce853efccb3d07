import { chooseOption, restoreDraft, toggleConclusion, typeFinding } from '@chordae/domain/reports/edits.ts';
import { labelOf, optionOf, type Element } from '@chordae/domain/reports/template.ts';
import { ActionIcon, Button } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { memo, useState, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import classes from './Editor.module.css';
import { Evidence } from './Evidence.tsx';
import { SentenceBox } from './SentenceBox.tsx';

interface Props {
  section: string;
  name: string;
  element: Element;
  /** In the overview: no drop-down, and nothing at all where there is nothing to read. */
  brief: boolean;
}

export const Finding = memo(function Finding({ section, name, element, brief }: Props): ReactElement | null {
  const id = `${section}.${name}`;
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const template = useReport(({ context }) => context.template);
  const observation = useReport(({ content }) => content.observation[section]?.[name]);
  const ageKnown = useReport(({ context }) => context.subject.age !== null);
  const outcome = useReport(({ outcomes }) => outcomes[id]);
  const problem = useReport(
    ({ checks }) => [...checks.blocking, ...checks.warnings].find(({ field }) => field === id)?.message,
  );
  // A sentence that is being retyped passes through empty, and must not vanish under the cursor.
  const [focused, setFocused] = useState(false);

  const label = labelOf(template, id);
  const choose = (value: string | null): void => edit((content, context) => chooseOption(content, context, id, value));
  const sentence = observation?.sentence ?? '';
  const suggestion = outcome?.needsAcceptance && !observation ? optionOf(template, id, outcome.option) : undefined;
  const why = !observation && (!brief || (outcome?.doubtful && ageKnown) || suggestion) ? outcome?.why : undefined;
  const silent =
    Object.values(element.options ?? {}).every((option) => option.sentence === '') && Boolean(element.options);
  const hasText = sentence !== '' || focused || (!silent && (!brief || (editable && !element.options)));

  const lines = (
    <>
      {hasText && (
        <div
          className={classes.line}
          data-grave={(optionOf(template, id, observation?.value)?.weight ?? 0) >= 1 || undefined}
          data-problem={problem}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
        >
          <SentenceBox
            label={`${label}: sentence`}
            text={sentence}
            placeholder={element.options ? 'Choose, or type a sentence' : 'Type any other finding'}
            onType={(typed) => edit((content) => typeFinding(content, id, typed))}
          />
          {editable && !brief && element.rule && observation && !observation.drafted && (
            <ActionIcon
              size={24}
              title="Return to the automatic draft"
              aria-label={`Return ${label} to the automatic draft`}
              onClick={() => edit((content) => restoreDraft(content, id))}
            >
              <IconArrowBackUp size={15} stroke={1.6} />
            </ActionIcon>
          )}
          {(outcome?.option || outcome?.doubtful) && <Evidence id={id} label={label} />}
          {editable && sentence !== '' && (
            <input
              type="checkbox"
              title="Among the conclusions"
              aria-label={`${label}: among the conclusions`}
              checked={observation?.conclusion ?? false}
              onChange={() => edit((content) => toggleConclusion(content, id))}
            />
          )}
        </div>
      )}
      {(problem ?? why) && (
        <div className={classes.note} data-caution={problem ?? outcome?.doubtful ?? suggestion?.label}>
          <span>
            {problem ??
              (suggestion
                ? `${element.label}: “${suggestion.label}” is suggested. ${brief ? '' : why}`
                : `${brief ? `${element.label}: ` : ''}${why}`)}
          </span>
          {editable && suggestion && (
            <Button
              variant="light"
              size="compact-xs"
              flex="none"
              title={why}
              aria-label={`Accept ${label}`}
              onClick={() => choose(outcome?.option ?? null)}
            >
              Accept
            </Button>
          )}
        </div>
      )}
    </>
  );
  if (brief) return lines;
  return (
    <div className={classes.element}>
      <label>
        {element.label}
        {element.options && (
          <select
            aria-label={label}
            disabled={!editable}
            value={observation?.value ?? ''}
            onChange={({ target }) => choose(target.value || null)}
          >
            <option value="">—</option>
            {Object.entries(element.options).map(([value, option]) => (
              <option key={value} value={value}>
                {option.label}
              </option>
            ))}
          </select>
        )}
      </label>
      {lines}
    </div>
  );
});
