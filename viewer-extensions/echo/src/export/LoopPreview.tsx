import type { Clip } from '@chordae/domain/images/clip.ts';
import { frameReader } from '@chordae/domain/playback/frame-stream.ts';
import { frameAt, timelineOf } from '@chordae/domain/playback/timeline.ts';
import { request } from '@chordae/ui/client/api.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { ActionIcon, Group, Slider, Text } from '@mantine/core';
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type CSSProperties, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import classes from './Export.module.css';

interface Props {
  clip: Clip;
  /** A frame has been drawn. */
  onShown: () => void;
  /** Laid over the picture. */
  children: ReactNode;
}

async function fetchPictures(clip: Clip, signal: AbortSignal): Promise<Blob[]> {
  const response = await request(`/api/files/${clip.studyFileId}/frames`, { signal });
  return frameReader()(new Uint8Array(await response.arrayBuffer())).map((picture) => new Blob([picture]));
}

/** The whole frame as it will be exported, with none of the viewer's zoom or contrast that could hide a word. */
export function LoopPreview({ clip, onShown, children }: Props): ReactElement {
  const {
    data: pictures,
    error,
    refetch,
  } = useQuery({
    queryKey: ['export-preview', clip.studyFileId],
    queryFn: ({ signal }) => fetchPictures(clip, signal),
    gcTime: 0,
    staleTime: Infinity,
  });
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame, setFrame] = useState(0);
  const [drawn, setDrawn] = useState<number | null>(null);
  const [playingFrom, setPlayingFrom] = useState<number | null>(0);

  useEffect(() => {
    if (playingFrom === null || !pictures) return undefined;
    const timeline = timelineOf(clip.frameDurationsMs);
    const zero = performance.now() - (timeline.startsMs[playingFrom] ?? 0);
    let pending = requestAnimationFrame(function tick(): void {
      setFrame(frameAt(timeline, performance.now() - zero));
      pending = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(pending);
  }, [clip.frameDurationsMs, pictures, playingFrom]);

  // One decode at a time: a slow machine skips frames instead of queueing them.
  const isDecoding = useRef(false);
  useEffect(() => {
    const picture = pictures?.[frame];
    if (!picture || frame === drawn || isDecoding.current) return;
    isDecoding.current = true;
    void createImageBitmap(picture)
      .then((bitmap) => {
        canvas.current?.getContext('2d')?.drawImage(bitmap, 0, 0);
        bitmap.close();
        onShown();
      })
      .finally(() => {
        isDecoding.current = false;
        setDrawn(frame);
      });
  }, [pictures, frame, drawn, onShown]);

  const isPlaying = playingFrom !== null;
  const shape = { '--shape': clip.columns / (clip.rows * clip.pixelAspect) } as CSSProperties;
  return (
    <>
      <div className={classes.stage}>
        {pictures ? (
          <div className={classes.picture} style={shape}>
            <canvas ref={canvas} width={clip.columns} height={clip.rows} aria-label="Preview of the loop" />
            {children}
          </div>
        ) : error ? (
          <ErrorState title="The loop could not be loaded" error={error} onRetry={refetch} />
        ) : (
          <LoadingState />
        )}
      </div>
      <Group gap="xs" wrap="nowrap">
        <ActionIcon
          aria-label={isPlaying ? 'Pause' : 'Play'}
          onClick={() => setPlayingFrom(isPlaying ? null : frame)}
          data-autofocus
        >
          {isPlaying ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
        </ActionIcon>
        <Slider
          flex={1}
          size="sm"
          label={null}
          thumbLabel="Frame"
          min={1}
          max={clip.frameCount}
          value={frame + 1}
          onChange={(number: number) => {
            setPlayingFrom(null);
            setFrame(number - 1);
          }}
        />
        <Text size="xs" c="dimmed" className={classes.count}>
          {frame + 1} / {clip.frameCount}
        </Text>
      </Group>
    </>
  );
}
