import { ReportPreview } from '@chordae/ui/documents/ReportPreview.tsx';
import { Anchor, Group, Modal, Stack } from '@mantine/core';
import { IconFileTypePdf, IconFileTypeTxt } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';

const FILES = [
  { format: 'pdf', icon: IconFileTypePdf },
  { format: 'txt', icon: IconFileTypeTxt },
] as const;

export function AttachedReport({ studyId, fileName }: { studyId: string; fileName: string }): ReactElement {
  const [shown, show] = useState<'pdf' | 'txt'>();
  return (
    <Stack gap={4}>
      {FILES.map((file) => (
        <Group key={file.format} gap={6} wrap="nowrap">
          <file.icon size={18} stroke={1.5} />
          <Anchor component="button" type="button" size="xs" truncate onClick={() => show(file.format)}>
            {fileName}.{file.format}
          </Anchor>
        </Group>
      ))}
      {shown && (
        <Modal opened title="Preview Report" size={880} onClose={() => show(undefined)}>
          <div style={{ height: '76vh' }}>
            <ReportPreview studyId={studyId} firstFormat={shown} />
          </div>
        </Modal>
      )}
    </Stack>
  );
}
