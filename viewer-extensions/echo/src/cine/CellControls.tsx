import type { Clip } from '@chordae/domain/images/clip.ts';
import { HIGHEST_FRAME_RATE } from '@chordae/domain/playback/speed.ts';
import { Popover, Slider } from '@mantine/core';
import { IconMinus, IconPlayerPauseFilled, IconPlayerPlayFilled, IconPlus } from '@tabler/icons-react';
import { clamp } from 'es-toolkit/math';
import { type ReactElement, useState } from 'react';
import { type CellStatus, tellPlayer } from '../player/player.ts';
import { changeCell, useReadingStore } from '../reading/state.ts';
import classes from './Cell.module.css';
import { Scrubber } from './Scrubber.tsx';
import { useCellStatus } from './use-cell.ts';

interface Props {
  clip: Clip;
  /** Closed, it shows the rate alone and costs nothing while the loop plays. */
  open: boolean;
  playing: boolean;
  /** The rate being played. */
  frameRate: number;
  rateIsShared: boolean;
  onPlay: (play: boolean) => void;
}

export function CellControls({ clip, open, playing, frameRate, rateIsShared, onPlay }: Props): ReactElement {
  const store = useReadingStore();
  const [sliding, setSliding] = useState(false);
  const rate = Math.round(frameRate);
  const rateText = <span className={classes.end}>{rate} fps</span>;
  if (!open && !sliding) return rateText;

  const setRate = (next: number): void =>
    changeCell(store, clip.studyFileId, { frameRate: clamp(next, 0, HIGHEST_FRAME_RATE) });
  return (
    <>
      <button type="button" aria-label={playing ? 'Pause' : 'Play'} onClick={() => onPlay(!playing)}>
        {playing ? <IconPlayerPauseFilled size={13} /> : <IconPlayerPlayFilled size={13} />}
      </button>
      <PlayingScrubber clip={clip} onScrub={() => onPlay(false)} />
      {rateIsShared ? (
        rateText
      ) : (
        <span className={classes.stepper}>
          <button type="button" aria-label="Lower frame rate" onClick={() => setRate(rate - 1)}>
            <IconMinus size={12} />
          </button>
          <Popover
            opened={sliding}
            onChange={setSliding}
            position="top-end"
            width={220}
            shadow="md"
            trapFocus
            returnFocus
          >
            <Popover.Target>
              <button type="button" title="Frame rate" onClick={() => setSliding(!sliding)}>
                {rate} fps
              </button>
            </Popover.Target>
            <Popover.Dropdown p="sm">
              <Slider size="sm" thumbLabel="Frames a second" max={HIGHEST_FRAME_RATE} value={rate} onChange={setRate} />
            </Popover.Dropdown>
          </Popover>
          <button type="button" aria-label="Higher frame rate" onClick={() => setRate(rate + 1)}>
            <IconPlus size={12} />
          </button>
        </span>
      )}
    </>
  );
}

function PlayingScrubber({ clip, onScrub }: { clip: Clip; onScrub: () => void }): ReactElement {
  const id = clip.studyFileId;
  const frame = useCellStatus(id, (status: CellStatus) => status.frame ?? 1);
  const seek = (to: number): void => {
    onScrub();
    tellPlayer({ type: 'seek', id, frame: to });
  };
  return <Scrubber frame={frame} frameCount={clip.frameCount} onFrame={seek} />;
}
