import { ActionIcon, Group, Text, Tooltip } from '@mantine/core';
import {
  IconArrowAutofitHeight,
  IconArrowAutofitWidth,
  IconDownload,
  IconRotateClockwise,
  IconZoomIn,
  IconZoomOut,
  type Icon,
} from '@tabler/icons-react';
import { clamp } from 'es-toolkit/math';
import type { ReactElement } from 'react';
import type { Zoom } from './pdf-desk.ts';

const ZOOM_STEP = 1.25;
const [SMALLEST, LARGEST] = [0.1, 8];

export function Tool(props: { label: string; icon: Icon; disabled?: boolean; onClick: () => void }): ReactElement {
  const { label, disabled, onClick } = props;
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} disabled={disabled} bg={disabled ? 'none' : undefined} onClick={onClick}>
        <props.icon size={17} stroke={1.6} />
      </ActionIcon>
    </Tooltip>
  );
}

interface Props {
  scale: number;
  onZoom: (to: Zoom) => void;
  onRotate: () => void;
  url: string;
}

/** What a PDF and a picture have in common. */
export function ViewerTools({ scale, onZoom, onRotate, url }: Props): ReactElement {
  const zoomBy = (factor: number) => (): void => onZoom(clamp(scale * factor, SMALLEST, LARGEST));
  return (
    <Group gap={2} wrap="nowrap">
      <Tool label="Zoom out" icon={IconZoomOut} onClick={zoomBy(1 / ZOOM_STEP)} />
      <Text size="xs" w={40} ta="center" data-testid="zoom">
        {Math.round(scale * 100)}%
      </Text>
      <Tool label="Zoom in" icon={IconZoomIn} onClick={zoomBy(ZOOM_STEP)} />
      <Tool label="Fit to width" icon={IconArrowAutofitWidth} onClick={() => onZoom('page-width')} />
      <Tool label="Fit the whole page" icon={IconArrowAutofitHeight} onClick={() => onZoom('page-fit')} />
      <Tool label="Rotate" icon={IconRotateClockwise} onClick={onRotate} />
      <Tooltip label="Download">
        <ActionIcon component="a" href={`${url}?download=true`} download aria-label="Download this document">
          <IconDownload size={17} stroke={1.6} />
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
