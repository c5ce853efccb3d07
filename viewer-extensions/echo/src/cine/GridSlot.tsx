import type { Clip } from '@chordae/domain/images/clip.ts';
import { IconTagOff } from '@tabler/icons-react';
import { type DragEvent, type ReactElement, type ReactNode, useState } from 'react';
import type { Slot } from '../scenes/scene.ts';
import classes from './Cell.module.css';

/** The type under which a dragged thumbnail carries its clip's id. */
export const DRAGGED_CLIP = 'application/x-chordae-clip';

interface Props {
  slot: Slot;
  /** The clips that may be dropped here. */
  clips: Clip[];
  marksFocus: boolean;
  children: ReactNode;
}

/** The frame round a cell: its focus, its title, its captures, and dropping a thumbnail on it. */
export function GridSlot({ slot, clips, marksFocus, children }: Props): ReactElement {
  const [isTarget, setIsTarget] = useState(false);
  const { captures, drop } = slot;

  function onDragOver(event: DragEvent): void {
    if (!drop || !event.dataTransfer.types.includes(DRAGGED_CLIP)) return;
    event.preventDefault();
    setIsTarget(true);
  }

  function onDrop({ dataTransfer }: DragEvent): void {
    setIsTarget(false);
    const dropped = clips.find((clip: Clip) => clip.studyFileId === dataTransfer.getData(DRAGGED_CLIP));
    if (dropped) drop?.(dropped);
  }

  return (
    <section
      className={classes.slot}
      aria-label={slot.title}
      aria-current={slot.focused}
      data-marked={isTarget || (marksFocus && slot.focused)}
      data-previous={slot.previous}
      onPointerDown={slot.focus}
      onFocus={slot.focus}
      onDragOver={onDragOver}
      onDragLeave={() => setIsTarget(false)}
      onDrop={onDrop}
    >
      {slot.title && (
        <header className={classes.title}>
          <h2>{slot.title}</h2>
          {captures && captures.all.length > 1 && <span>Capture</span>}
          {captures?.all.map(
            (clip: Clip, index: number, all: Clip[]) =>
              all.length > 1 && (
                <button
                  key={clip.studyFileId}
                  type="button"
                  aria-label={`Capture ${index + 1}`}
                  aria-pressed={clip === slot.clip}
                  onClick={() => captures.choose(clip)}
                >
                  {index + 1}
                </button>
              ),
          )}
          {captures && drop && slot.clip && (
            <button
              type="button"
              className={classes.unlabel}
              title="Take this label off the clip"
              onClick={captures.unlabel}
            >
              <IconTagOff size={14} />
            </button>
          )}
        </header>
      )}
      {children}
    </section>
  );
}
