import { explain } from '@chordae/ui/client/api.ts';
import { ActionIcon, Button, FileButton, Group, Text, Tooltip } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { useUpload } from './use-upload.ts';

interface Props {
  label: string;
  hint: ReactNode;
  path: string;
  accept: string;
  hasFile: boolean;
  onChanged: () => Promise<unknown>;
  children?: ReactNode;
}

export function UploadRow({ label, hint, path, accept, hasFile, onChanged, children }: Props): ReactElement {
  const upload = useUpload(path, onChanged);
  const resetInput = useRef<() => void>(null);
  function send(file: File | null): void {
    if (file) upload.mutate(file);
    // The author corrects a refused file and chooses it again.
    resetInput.current?.();
  }
  return (
    <div role="group" aria-label={label}>
      <Group gap={6} wrap="nowrap" align="start">
        <div style={{ flex: 1, minWidth: 0 }}>
          <Text size="xs" fw={600}>
            {label}
          </Text>
          <Text size="xs" c="dimmed">
            {hint}
          </Text>
          {children}
        </div>
        {hasFile && (
          <Tooltip label="Remove">
            <ActionIcon aria-label="Remove" disabled={upload.isPending} onClick={() => upload.mutate(null)}>
              <IconX size={16} />
            </ActionIcon>
          </Tooltip>
        )}
        <FileButton accept={accept} resetRef={resetInput} onChange={send}>
          {(props) => (
            <Button {...props} variant="default" w={84} loading={upload.isPending}>
              {hasFile ? 'Replace' : 'Upload'}
            </Button>
          )}
        </FileButton>
      </Group>
      {upload.error && (
        <Text size="xs" c="var(--bad)" mt={4} role="alert" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {upload.variables && `${upload.variables.name} was refused. `}
          {explain(upload.error)}
        </Text>
      )}
    </div>
  );
}
