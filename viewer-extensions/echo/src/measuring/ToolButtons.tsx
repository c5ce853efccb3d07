import { TOOLS } from '@chordae/domain/measuring/tools.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { Button, Tooltip } from '@mantine/core';
import {
  type Icon,
  IconArrowAutofitHeight,
  IconArrowAutofitWidth,
  IconChartArea,
  IconFocus2,
  IconLasso,
  IconRuler2,
  IconStack2,
  IconTrendingDown3,
} from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useKeys } from '../commands/keys.ts';

interface Look {
  icon: Icon;
  key: string;
  /** What to do, or for a traced tool where to go. */
  how: string;
}

const TOOL_LOOKS: Record<ViewerTool, Look> = {
  distance: { icon: IconRuler2, key: 'M', how: 'Drag, or click each end.' },
  area: { icon: IconLasso, key: 'A', how: 'round the outline' },
  volume: { icon: IconStack2, key: 'B', how: 'along the wall, from one side of the valve ring to the other' },
  velocity: { icon: IconFocus2, key: 'P', how: 'Click the peak.' },
  vti: {
    icon: IconChartArea,
    key: 'I',
    how: 'along the edge of the spectrum, from the start of flow to its end',
  },
  slope: { icon: IconTrendingDown3, key: 'L', how: 'Drag from the peak down the slope.' },
  mModeDistance: { icon: IconArrowAutofitHeight, key: 'M', how: 'Drag, or click each end. Only depth counts.' },
  time: { icon: IconArrowAutofitWidth, key: 'D', how: 'Drag, or click the start and the end.' },
};

export const isTraced = (tool: ViewerTool): boolean => ['outline', 'trace'].includes(TOOLS[tool].shape);

export function howToDraw(tool: ViewerTool, byPoints: boolean): string {
  const { how } = TOOL_LOOKS[tool];
  if (!isTraced(tool)) return how;
  return byPoints ? `Click points ${how}. Double-click the last.` : `Drag ${how}.`;
}

/** The reading screen answers these two, and passes them on as requests. */
const VIEWER_KEYS = ['M', 'A'];

interface Props {
  tools: ViewerTool[];
  active: ViewerTool | null;
  onChoose: (tool: ViewerTool) => void;
}

export function ToolButtons({ tools, active, onChoose }: Props): ReactElement {
  const withOwnKey = tools.filter((tool) => !VIEWER_KEYS.includes(TOOL_LOOKS[tool].key));
  useKeys(Object.fromEntries(withOwnKey.map((tool) => [TOOL_LOOKS[tool].key, () => onChoose(tool)])));
  return (
    <>
      {tools.map((tool) => {
        const { icon: ToolIcon, key } = TOOL_LOOKS[tool];
        return (
          <Tooltip key={tool} label={`${TOOLS[tool].label} (${key})`}>
            <Button
              size="compact-xs"
              h={26}
              variant={tool === active ? 'light' : 'subtle'}
              color={tool === active ? undefined : 'gray'}
              aria-pressed={tool === active}
              leftSection={<ToolIcon size={16} stroke={1.6} />}
              onClick={() => onChoose(tool)}
            >
              {TOOLS[tool].label}
            </Button>
          </Tooltip>
        );
      })}
    </>
  );
}
