import { Button, Group, Modal, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { explain } from '../client/api.ts';

export interface Question {
  title: string;
  message?: ReactNode;
  confirmLabel?: string;
  /** The button is red, and Cancel has the focus. */
  destructive?: boolean;
  /** The dialog waits for this. If it throws, the dialog stays open and shows why. */
  onConfirm: () => unknown;
}

export function ConfirmDialog({ onClose, ...question }: Question & { onClose: () => void }): ReactElement {
  const { title, message, confirmLabel = 'Confirm', destructive, onConfirm } = question;
  const { mutate, isPending, error } = useMutation({ mutationFn: async () => onConfirm(), onSuccess: onClose });
  return (
    <Modal opened title={title} onClose={onClose}>
      <Text size="xs" component="div">
        {message}
      </Text>
      {error && (
        <Text size="xs" c="var(--bad)" mt="xs" role="alert">
          {explain(error)}
        </Text>
      )}
      <Group justify="flex-end" gap={8} mt="md">
        <Button variant="default" data-autofocus={destructive || undefined} onClick={onClose}>
          Cancel
        </Button>
        <Button
          color={destructive ? 'red' : undefined}
          data-autofocus={!destructive || undefined}
          loading={isPending}
          onClick={() => mutate()}
        >
          {confirmLabel}
        </Button>
      </Group>
    </Modal>
  );
}

/** A function that asks, and the dialog to put anywhere in the page. */
export function useConfirm(): [(question: Question) => void, ReactNode] {
  const [question, ask] = useState<Question>();
  return [ask, question && <ConfirmDialog {...question} onClose={() => ask(undefined)} />];
}
