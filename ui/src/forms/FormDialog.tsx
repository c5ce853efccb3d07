import { Button, Drawer, Group, Modal, Stack } from '@mantine/core';
import type { FormEventHandler, ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  submitLabel?: string;
  size?: 'lg';
  /** At the side of the page, for a long form. */
  asDrawer?: boolean;
  isBusy: boolean;
  onSubmit: FormEventHandler;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({
  title,
  submitLabel = 'Confirm',
  size,
  asDrawer,
  isBusy,
  onSubmit,
  onClose,
  children,
}: Props): ReactElement {
  const Frame = asDrawer ? Drawer : Modal;
  return (
    <Frame opened title={title} size={size} closeOnClickOutside={false} onClose={onClose}>
      <form noValidate onSubmit={onSubmit}>
        <Stack gap="xs">{children}</Stack>
        <Group justify="flex-end" gap={8} mt="md">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={isBusy}>
            {submitLabel}
          </Button>
        </Group>
      </form>
    </Frame>
  );
}
