import type { Clip } from '@chordae/domain/images/clip.ts';
import { beatsOf, retimedSpeed } from '@chordae/domain/playback/beats.ts';
import { recordedRate, timelineOf } from '@chordae/domain/playback/timeline.ts';
import { useHover } from '@mantine/hooks';
import { type ReactElement, useRef } from 'react';
import type { Size } from '../player/decode.ts';
import { type CellStatus, tellPlayer } from '../player/player.ts';
import { PLAIN_CELL, playCell, useReading, useReadingStore } from '../reading/state.ts';
import { CannotShow } from './CannotShow.tsx';
import classes from './Cell.module.css';
import { CellControls } from './CellControls.tsx';
import { BAR_HEIGHT, fitIn, scaleIn } from './fit.ts';
import { useCellStatus, usePlayback } from './use-cell.ts';
import { useGestures } from './use-gestures.ts';

interface Props {
  clip: Clip;
  /** Its place in the study, from 1. */
  number: number;
  box: Size;
  focused: boolean;
  /** The length of the shared beat, or null where cells run at their own speed. */
  beatMs: number | null;
  controlsPinned: boolean;
}

/** Our cine viewport: one loop or still, drawn by the playback worker. */
export function CineCell({ clip, number, box, focused, beatMs, controlsPinned }: Props): ReactElement {
  const id = clip.studyFileId;
  const store = useReadingStore();
  const view = useReading((reading) => reading.cells[id] ?? PLAIN_CELL);
  const playing = useReading((reading) => reading.dialog !== 'export' && (view.playing ?? reading.playing));
  const chosenSpeed = useReading((reading) => reading.speed);
  const cell = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { hovered, ref: hoverRef } = useHover<HTMLDivElement>();
  const gestures = useGestures(id);

  const room = { width: box.width, height: box.height - BAR_HEIGHT };
  const fit = fitIn(clip, box);
  const rate = recordedRate(timelineOf(clip.frameDurationsMs));
  const beatsTogether = beatMs !== null;
  const speed = view.frameRate === undefined || beatsTogether ? chosenSpeed : view.frameRate / rate;
  const playedSpeed = beatsTogether ? speed * retimedSpeed(beatsOf(clip), beatMs) : speed;
  const scale = scaleIn(clip, box) * view.zoom;
  usePlayback(clip, { scale, playing, speed, beatsTogether, focused }, cell, canvas);

  const isDrawn = useCellStatus(id, ({ frame }: CellStatus) => frame !== null);
  const failure = useCellStatus(id, (status: CellStatus) => status.failure);
  const picture = {
    width: Math.round(clip.columns * fit),
    height: Math.round(clip.rows * clip.pixelAspect * fit),
    translate: `${view.panX * room.width}px ${view.panY * room.height}px`,
    scale: `${view.zoom}`,
  };
  const isRetimed = rate > 0 && Math.abs(playedSpeed - 1) >= 0.005;

  return (
    <div ref={hoverRef} className={classes.cine}>
      <div
        ref={cell}
        className={classes.room}
        data-testid="cine"
        data-clip={id}
        data-zoomed={view.zoom > 1}
        {...gestures}
      >
        <div className={classes.picture} style={picture}>
          <canvas ref={canvas} role="img" aria-label={`Clip ${number}`} />
          {!isDrawn && <img src={clip.thumbnail} alt="" draggable={false} />}
        </div>
        <Arrival id={id} />
      </div>
      {failure && <CannotShow clip={clip} reason={failure.message} onRetry={() => tellPlayer({ type: 'retry', id })} />}
      <div className={classes.bar} style={{ height: BAR_HEIGHT }}>
        <b>{number}</b>
        {Boolean(clip.heartRate) && <span className={classes.heartRate}>{Math.round(clip.heartRate ?? 0)} bpm</span>}
        {isRetimed && <span className={classes.retimed}>{playedSpeed.toFixed(2)}×</span>}
        {rate === 0 ? (
          <span className={classes.end}>Still</span>
        ) : (
          <CellControls
            clip={clip}
            open={controlsPinned || hovered || !playing}
            playing={playing}
            frameRate={rate * playedSpeed}
            rateIsShared={beatsTogether}
            onPlay={(play: boolean) => playCell(store, id, play, beatsTogether)}
          />
        )}
      </div>
    </div>
  );
}

function Arrival({ id }: { id: string }): ReactElement | null {
  const tenths = useCellStatus(id, ({ fraction }: CellStatus) => Math.floor(fraction * 10));
  return tenths < 10 ? <progress className={classes.arrival} value={tenths} max={10} aria-label="Loading" /> : null;
}
