import { Popover, Slider, Stack, Text } from '@mantine/core';
import { IconContrast } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { PICTURE_RANGE } from '../cine/use-gestures.ts';
import { useReading, useReadingStore } from './state.ts';
import { ToolButton } from './ToolButton.tsx';

const percent = (value: number): string => `${Math.round(value * 100)}%`;

function PictureSlider({ name, label }: { name: 'contrast' | 'brightness'; label: string }): ReactElement {
  const store = useReadingStore();
  const value = useReading((reading) => reading[name]);
  const change = (next: number): void => store.setState({ [name]: next });
  return (
    <div>
      <Text size="xs" mb={4}>
        {label} {percent(value)}
      </Text>
      <Slider
        size="sm"
        {...PICTURE_RANGE}
        step={0.05}
        label={null}
        thumbLabel={label}
        value={value}
        onChange={change}
      />
    </div>
  );
}

export function ContrastButton(): ReactElement {
  const store = useReadingStore();
  const opened = useReading((reading) => reading.dialog === 'contrast');
  const isChanged = useReading((reading) => reading.contrast !== 1 || reading.brightness !== 1);
  const close = (): void => store.setState({ dialog: null });
  return (
    <Popover opened={opened} onDismiss={close} width={240} shadow="md" withRoles={false} trapFocus returnFocus>
      <Popover.Target>
        <div>
          <ToolButton command="contrast" icon={IconContrast} pressed={opened || isChanged} />
        </div>
      </Popover.Target>
      <Popover.Dropdown role="dialog" aria-label="Contrast and brightness">
        <Stack gap="sm">
          <PictureSlider name="contrast" label="Contrast" />
          <PictureSlider name="brightness" label="Brightness" />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
