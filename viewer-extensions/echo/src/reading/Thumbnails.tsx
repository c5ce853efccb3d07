import type { Clip } from '@chordae/domain/images/clip.ts';
import { IconCheck, IconPhotoOff, IconTag } from '@tabler/icons-react';
import {
  type DragEvent,
  memo,
  type ReactElement,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
} from 'react';
import { DRAGGED_CLIP } from '../cine/GridSlot.tsx';
import type { Slot } from '../scenes/scene.ts';
import { useReading } from './state.ts';
import classes from './Thumbnails.module.css';

type Action = 'show' | 'label';

interface Props {
  clips: Clip[];
  slots: Slot[];
  heading: ReactNode;
  previous?: boolean;
  /** Each clip's stage and view. */
  labels?: Map<Clip, string>;
  /** The stress cell in focus, which a clip can be put in without dragging. */
  target?: Slot;
  onShow: (clip: Clip) => void;
}

export function Thumbnails({ clips, slots, heading, previous = false, labels, target, onShow }: Props): ReactElement {
  const seen = useReading((reading) => reading.seen);
  const latest = useRef({ onShow, target });
  useLayoutEffect(() => {
    latest.current = { onShow, target };
  });
  // The same function for ever, so that turning a page draws again only the thumbnails that it changes.
  const act = useCallback((action: Action, clip: Clip) => {
    if (action === 'show') latest.current.onShow(clip);
    else latest.current.target?.drop?.(clip);
  }, []);

  return (
    <nav
      className={classes.strip}
      aria-label={previous ? 'Clips of the other study' : 'Clips'}
      data-previous={previous}
    >
      <div className={classes.heading}>{heading}</div>
      <ol>
        {clips.map((clip: Clip, index: number) => {
          const slot = slots.find(({ key }: Slot) => key === clip.studyFileId);
          return (
            <Thumbnail
              key={clip.studyFileId}
              clip={clip}
              number={index + 1}
              place={slot && (slot.focused ? 'focused' : 'shown')}
              unseen={!previous && clip.problem === null && !seen.includes(clip.studyFileId)}
              draggable={!previous}
              label={labels?.get(clip)}
              targetTitle={target?.drop && target.clip !== clip ? target.title : undefined}
              act={act}
            />
          );
        })}
      </ol>
    </nav>
  );
}

export function UnseenCount({ clips, onNext }: { clips: Clip[]; onNext?: () => void }): ReactElement {
  const count = useReading(
    ({ seen }) => clips.filter((clip: Clip) => clip.problem === null && !seen.includes(clip.studyFileId)).length,
  );
  const archived = clips.filter((clip: Clip) => clip.archived).length;
  if (count === 0 && archived > 0) return <>{archived} archived</>;
  if (count === 0) {
    return (
      <>
        <IconCheck size={14} color="var(--good)" /> All seen
      </>
    );
  }
  return (
    <button type="button" title="Go to the next clip not yet seen (N)" onClick={onNext}>
      <i className={classes.unseen} /> {count} not seen
    </button>
  );
}

interface ThumbnailProps {
  clip: Clip;
  number: number;
  place: 'focused' | 'shown' | undefined;
  unseen: boolean;
  draggable: boolean;
  label: string | undefined;
  targetTitle: string | undefined;
  act: (action: Action, clip: Clip) => void;
}

const Thumbnail = memo(function Thumbnail(props: ThumbnailProps): ReactElement {
  const { clip, number, place, unseen, draggable, label, targetTitle, act } = props;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (place === 'focused') item.current?.scrollIntoView({ block: 'nearest' });
  }, [place]);
  const caption = label ?? (clip.modality === 'US' ? null : clip.seriesDescription);
  return (
    <li ref={item} data-place={place}>
      <button
        type="button"
        className={classes.thumbnail}
        aria-label={[`Clip ${number}`, caption, unseen && 'not seen'].filter(Boolean).join(', ')}
        aria-current={place === 'focused'}
        tabIndex={place ? 0 : -1}
        draggable={draggable}
        onDragStart={({ dataTransfer }: DragEvent) => dataTransfer.setData(DRAGGED_CLIP, clip.studyFileId)}
        onClick={() => act('show', clip)}
      >
        {clip.problem === null ? (
          <img src={clip.thumbnail} alt="" loading="lazy" decoding="async" draggable={false} />
        ) : (
          <IconPhotoOff size={22} stroke={1.5} color="var(--caution)" />
        )}
        <span className={classes.caption}>
          <b>{number}</b>
          <span>{caption}</span>
          {unseen && <i className={classes.unseen} />}
        </span>
      </button>
      {targetTitle && (
        <button
          type="button"
          className={classes.label}
          title={`Label as ${targetTitle}`}
          onClick={() => act('label', clip)}
        >
          <IconTag size={14} />
        </button>
      )}
    </li>
  );
});
