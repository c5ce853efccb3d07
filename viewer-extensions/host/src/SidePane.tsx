import { usePreference } from '@chordae/ui/accounts/preference.ts';
import { clamp } from 'es-toolkit/math';
import { type KeyboardEvent, type PointerEvent, type ReactElement, type ReactNode, useState } from 'react';
import classes from './StudyPage.module.css';

const NARROWEST = 420;
const WIDEST = 1100;
const USUAL_SHARE = 0.34;
const KEY_STEPS: Record<string, number> = { ArrowLeft: 24, ArrowRight: -24 };

const allowed = (width: number): number => Math.round(clamp(width, NARROWEST, WIDEST));

/** Holds the work pane at the width that its reader dragged it to. Hidden, it keeps what was typed. */
export function SidePane({ hidden, children }: { hidden: boolean; children: ReactNode }): ReactElement {
  const [remembered, remember] = usePreference('viewer.paneWidth');
  const [dragged, setDragged] = useState<number | null>(null);
  const width = allowed(dragged ?? (Number(remembered) || innerWidth * USUAL_SHARE));

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    setDragged(allowed(width + step));
  }

  function onRelease(): void {
    if (dragged !== null) remember(`${width}`);
  }

  return (
    <aside className={classes.side} style={{ width }} hidden={hidden} aria-label="Work pane" data-work-pane>
      <div
        className={classes.splitter}
        role="separator"
        aria-label="Width of the work pane"
        aria-orientation="vertical"
        aria-valuemin={NARROWEST}
        aria-valuemax={WIDEST}
        aria-valuenow={width}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onKeyUp={onRelease}
        onPointerDown={({ currentTarget, pointerId }: PointerEvent) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientX }: PointerEvent) =>
          currentTarget.hasPointerCapture(pointerId) && setDragged(innerWidth - clientX)
        }
        onPointerUp={onRelease}
      />
      {children}
    </aside>
  );
}
