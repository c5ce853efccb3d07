import type { Clip } from '@chordae/domain/images/clip.ts';
import { RestoreButton } from '@chordae/ui/archive/RestoreButton.tsx';
import { Button, Group, Text } from '@mantine/core';
import { IconArchive, IconDownload, IconPhotoOff } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import classes from './Cell.module.css';

interface Props {
  clip: Clip;
  reason: string;
  onRetry?: () => void;
  /** A link's visitor may not. */
  mayRestore?: boolean;
}

export function CannotShow({ clip, reason, onRetry, mayRestore }: Props): ReactElement {
  if (clip.archived) {
    return (
      <div className={classes.notice} role="status">
        <IconArchive size={24} stroke={1.5} />
        <Text size="xs" maw={360}>
          {reason}
        </Text>
        {mayRestore && <RestoreButton {...clip.archived} />}
      </div>
    );
  }
  const original = `/api/files/${clip.studyFileId}?download=true`;
  return (
    <div className={classes.notice} role="alert">
      <IconPhotoOff size={24} stroke={1.5} color="var(--caution)" />
      <Text size="sm" fw={600}>
        {onRetry ? 'Error loading images' : 'This file cannot be shown'}
      </Text>
      <Text size="xs" c="dimmed" maw={360}>
        {reason}
      </Text>
      <Group gap="xs" justify="center">
        {onRetry && (
          <Button variant="default" onClick={onRetry}>
            Try again
          </Button>
        )}
        <Button component="a" href={original} download variant="default" leftSection={<IconDownload size={14} />}>
          Download
        </Button>
      </Group>
    </div>
  );
}
