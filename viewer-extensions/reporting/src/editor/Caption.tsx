import { api } from '@chordae/ui/client/api.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { ActionIcon, Group, TextInput } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { useReport } from '../session/hooks.ts';

interface Props {
  kind: 'key image' | 'strip';
  number: number;
  path: string;
  caption: string | null;
  maxLength?: number;
  children?: ReactNode;
}

/** The line under a picture in the report, where it is captioned or removed. */
export function Caption({ kind, number, path, caption, maxLength, children }: Props): ReactElement {
  const editable = useReport((state) => state.editable);
  const failed = (error: unknown): void => toastError(`The ${kind} was not changed`, error);
  return (
    <Group gap={6} wrap="nowrap">
      <TextInput
        key={caption}
        variant="unstyled"
        flex={1}
        aria-label={`Caption of ${kind} ${number}`}
        placeholder={editable ? 'Caption' : undefined}
        maxLength={maxLength}
        readOnly={!editable}
        defaultValue={caption ?? ''}
        onBlur={({ target: { value } }) => value !== (caption ?? '') && api.put(path, { caption: value }).catch(failed)}
      />
      {children}
      {editable && (
        <ActionIcon size={24} aria-label={`Remove ${kind} ${number}`} onClick={() => api.delete(path).catch(failed)}>
          <IconX size={14} stroke={1.6} />
        </ActionIcon>
      )}
    </Group>
  );
}
