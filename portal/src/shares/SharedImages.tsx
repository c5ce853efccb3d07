import { isStack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { CannotShow } from '@chordae/viewer-echo/cine/CannotShow.tsx';
import { CineCell } from '@chordae/viewer-echo/cine/CineCell.tsx';
import { preloadNeighbours } from '@chordae/viewer-echo/player/preload.ts';
import { createReading, ReadingContext } from '@chordae/viewer-echo/reading/state.ts';
import { Button, Group, Text } from '@mantine/core';
import { useElementSize, useHotkeys } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import classes from './Shared.module.css';
import { SharedSeries } from './SharedSeries.tsx';

const FROM_ARCHIVE = {
  ARCHIVED: 'This image is archived. Ask the clinic that shared the study to restore it.',
  RESTORING: 'This image is on its way back from the archive, which can take hours. It will appear here.',
};

/** One clip at a time in the reading room's own player, over the study's thumbnails. */
export function SharedImages({ studyId, clips }: { studyId: string; clips: Clip[] }): ReactElement {
  const [reading] = useState(() => createReading('visitor', studyId, null));
  const [index, setIndex] = useState(0);
  const { ref, width, height } = useElementSize();
  const strip = useRef<HTMLDivElement>(null);
  const clip = clips[index];
  const step = (by: number) => (): void => setIndex((index + by + clips.length) % clips.length);
  useHotkeys([
    ['ArrowLeft', step(-1)],
    ['ArrowRight', step(1)],
  ]);
  useEffect(() => {
    if (width > 0) preloadNeighbours(clips.slice(index + 1, index + 2), { width, height });
    strip.current?.children[index]?.scrollIntoView({ block: 'nearest' });
  }, [clips, index, width, height]);

  function picture(shown: Clip): ReactElement {
    if (shown.archived) return <CannotShow clip={shown} reason={FROM_ARCHIVE[shown.archived.status]} />;
    if (shown.problem !== null) return <CannotShow clip={shown} reason={shown.problem} />;
    if (isStack(shown)) return <SharedSeries key={shown.studyFileId} series={shown} />;
    return (
      <CineCell
        key={shown.studyFileId}
        clip={shown}
        number={index + 1}
        box={{ width, height }}
        focused
        beatMs={null}
        controlsPinned
      />
    );
  }
  const stage = [clip?.stress.stageName, clip?.stress.viewName].filter(Boolean).join(' · ');

  return (
    <section className={classes.images} aria-label="Images">
      <div ref={ref} className={classes.stage}>
        <ReadingContext.Provider value={reading}>{clip && width > 0 && picture(clip)}</ReadingContext.Provider>
      </div>
      <Group justify="space-between" wrap="nowrap" px={8} py={6}>
        <Button size="sm" variant="default" leftSection={<IconChevronLeft size={16} />} onClick={step(-1)}>
          Previous
        </Button>
        <Text size="xs" ta="center" role="status">
          {index + 1} of {clips.length} {stage && `· ${stage}`}
        </Text>
        <Button size="sm" variant="default" rightSection={<IconChevronRight size={16} />} onClick={step(1)}>
          Next
        </Button>
      </Group>
      <div ref={strip} className={classes.thumbnails}>
        {clips.map(({ studyFileId, thumbnail, problem }, place) => (
          <button
            key={studyFileId}
            type="button"
            aria-label={`Show clip ${place + 1}`}
            aria-pressed={place === index}
            onClick={() => setIndex(place)}
          >
            {problem === null && <img src={thumbnail} alt="" loading="lazy" />}
            <span>{place + 1}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
