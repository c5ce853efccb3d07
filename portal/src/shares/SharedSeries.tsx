import type { Stack } from '@chordae/domain/ct/stacks.ts';
import { Group, Slider, Text } from '@mantine/core';
import { clamp } from 'es-toolkit/math';
import { useState, type ReactElement } from 'react';
import classes from './Shared.module.css';

/** A CT series, a slice at a time, in the window that it was stored with. */
export function SharedSeries({ series }: { series: Stack }): ReactElement {
  const slices = series.slices.map(({ studyFileId, frame }) => `/api/files/${studyFileId}?frame=${frame}`);
  const [slice, setSlice] = useState(Math.ceil(series.frameCount / 2));
  return (
    <>
      <img
        className={classes.slice}
        src={slices[slice - 1] ?? series.thumbnail}
        alt={`Slice ${slice}`}
        onWheel={({ deltaY }) => setSlice((now) => clamp(now + Math.sign(deltaY), 1, series.frameCount))}
      />
      {/* The slider's arrow keys must not also step to another series. */}
      <Group wrap="nowrap" px="sm" py={8} bg="var(--surface)" onKeyDown={(event) => event.stopPropagation()}>
        <Text size="xs" truncate maw="35%">
          {series.seriesDescription || series.modality}
        </Text>
        <Slider
          flex={1}
          label={null}
          thumbLabel="Slice"
          min={1}
          max={series.frameCount}
          value={slice}
          onChange={setSlice}
        />
        <Text size="xs">
          {slice}/{series.frameCount}
        </Text>
      </Group>
    </>
  );
}
