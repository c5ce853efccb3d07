import type { ImageCounts } from '@chordae/domain/archive.ts';
import { formatCount } from '@chordae/domain/counts.ts';
import { SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';

const PLACES = { ORTHANC: 'On this server', ARCHIVE: 'In the archive', HEALTH_IMAGING: 'In HealthImaging' };

export function ImageCountsLine({ counts }: { counts: ImageCounts }): ReactElement {
  return (
    <SimpleGrid component="dl" cols={3} spacing={8} m={0}>
      {Object.entries(PLACES).map(([place, label]) => (
        <div key={place}>
          <Text component="dt" size="xs" c="dimmed">
            {label}
          </Text>
          <Text component="dd" size="sm" fw={600} aria-label={label}>
            {formatCount(counts[place as keyof ImageCounts])}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}
