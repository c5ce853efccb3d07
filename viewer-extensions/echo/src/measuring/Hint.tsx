import { calibrationsOf } from '@chordae/domain/measuring/calibration.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { whereToolWorks } from '@chordae/domain/measuring/tools.ts';
import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import type { ReactElement } from 'react';
import classes from './Measuring.module.css';
import { howToDraw } from './ToolButtons.tsx';
import { type Intent, toolInHand } from './use-intent.ts';

interface Props {
  clip: Clip;
  intent: Intent;
  byPoints: boolean;
}

/** What to do next, or why nothing can be measured here. */
export function Hint({ clip, intent, byPoints }: Props): ReactElement {
  const tool = toolInHand(intent, clip);
  const calibrations = calibrationsOf(clip);
  const obstacle =
    'problem' in calibrations
      ? `${calibrations.problem} It cannot be measured.`
      : `${whereToolWorks(intent.wanted)} Choose such an image.`;
  return (
    <div className={classes.hint} role="status" data-tone={tool ? undefined : 'caution'}>
      {intent.target && <b>{CATALOGUE[intent.target].label}: </b>}
      {tool ? howToDraw(tool, byPoints) : obstacle}
    </div>
  );
}
