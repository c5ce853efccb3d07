import { ActionIcon, Anchor, Group, Progress, Text } from '@mantine/core';
import { IconArrowBackUp, IconFile, IconTrash } from '@tabler/icons-react';
import type { ReactElement } from 'react';

interface Props {
  name: string;
  /** Opens in a new tab. A file that the server has not judged yet has none. */
  href?: string;
  isPicture?: boolean;
  note?: string;
  problem?: string;
  /** How much has been sent, from 0 to 1. */
  sent?: number;
  /** It goes when the form is confirmed, and its button takes that back. */
  isLeaving?: boolean;
  onRemove?: () => void;
}

/** One file of a form, under its drop zone. */
export function FileCard({ name, href, isPicture, note, problem, sent, isLeaving, onRemove }: Props): ReactElement {
  const [verb, Glyph] = isLeaving ? ['Keep', IconArrowBackUp] : ['Delete', IconTrash];
  const words = { size: 'xs', truncate: true, display: 'block', td: isLeaving ? 'line-through' : undefined };
  return (
    <Group
      gap={10}
      wrap="nowrap"
      px={8}
      py={5}
      mih={38}
      bdrs="sm"
      bd={`1px solid var(${problem ? '--bad' : '--line'})`}
    >
      {isPicture ? (
        <img src={href} alt="" width={26} height={26} style={{ objectFit: 'cover', borderRadius: 2 }} />
      ) : (
        <IconFile size={18} stroke={1.5} style={{ flex: 'none', margin: 4 }} />
      )}
      <div style={{ flex: 1, minWidth: 0 }}>
        {href ? (
          <Anchor {...words} href={href} target="_blank" title="Preview in a new tab" w="fit-content" maw="100%">
            {name}
          </Anchor>
        ) : (
          <Text {...words}>{name}</Text>
        )}
        {problem && (
          <Text size="xs" c="var(--bad)" role="alert">
            {problem}
          </Text>
        )}
        {sent !== undefined && <Progress size="xs" mt={3} value={sent * 100} aria-label={`Sending ${name}`} />}
      </div>
      <Text fz={12} c="dimmed" flex="none">
        {note}
      </Text>
      {onRemove && (
        <ActionIcon size="sm" aria-label={`${verb} ${name}`} onClick={onRemove}>
          <Glyph size={15} />
        </ActionIcon>
      )}
    </Group>
  );
}
