import { useElementSize } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import type { FileViewerProps } from './FileViewer.tsx';
import classes from './FileViewer.module.css';
import type { Zoom } from './pdf-desk.ts';
import { ViewerTools } from './ViewerTools.tsx';

/** For the scroll bar and the edge. */
const SPARE = 30;

export function PictureViewer({ url, name }: FileViewerProps): ReactElement {
  const { ref, ...room } = useElementSize();
  const [size, setSize] = useState<[number, number] | 'failed'>();
  const [zoom, setZoom] = useState<Zoom>('page-width');
  const [turns, setTurns] = useState(0);
  const [width, height] = Array.isArray(size) ? size : [0, 0];
  const [across, down] = turns % 2 ? [height, width] : [width, height];
  const fits = {
    'page-width': (room.width - SPARE) / across,
    'page-fit': Math.min((room.width - SPARE) / across, (room.height - SPARE) / down),
  };
  const scale = typeof zoom === 'number' ? zoom : width && room.width ? fits[zoom] : 1;
  return (
    <div className={classes.viewer}>
      <fieldset className={classes.toolbar} disabled={!width}>
        <ViewerTools url={url} scale={scale} onZoom={setZoom} onRotate={() => setTurns(turns + 1)} />
      </fieldset>
      <div ref={ref} className={classes.desk}>
        <div className={classes.scroller} tabIndex={0} role="document" aria-label={name}>
          <div className={classes.picture} style={{ width: across * scale, height: down * scale }}>
            {size !== 'failed' && (
              <img
                src={url}
                alt={name}
                style={{ width: width * scale, rotate: `${turns * 90}deg` }}
                onLoad={({ currentTarget }) => setSize([currentTarget.naturalWidth, currentTarget.naturalHeight])}
                onError={() => setSize('failed')}
              />
            )}
          </div>
        </div>
        {!width && (
          <div className={classes.cover}>
            {size ? (
              <ErrorState
                title={`Issue loading ${name}`}
                error={new Error('The picture could not be fetched.')}
                onRetry={() => setSize(undefined)}
              />
            ) : (
              <LoadingState label={`Opening ${name}…`} />
            )}
          </div>
        )}
      </div>
    </div>
  );
}
