import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Mask, maskBetween, MAX_MASKS, suggestMasks } from '@chordae/domain/images/masks.ts';
import { explain, request } from '@chordae/ui/client/api.ts';
import { MaskEditor } from '@chordae/ui/masks/MaskEditor.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { IconDownload, IconPlus, IconRestore } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ChangeEvent, type ReactElement, useState } from 'react';
import { LoopPreview } from './LoopPreview.tsx';

interface Props {
  clip: Clip;
  onClose: () => void;
}

async function downloadVideo(clip: Clip, masks: Mask[]): Promise<void> {
  const response = await request(`/api/files/${clip.studyFileId}/video`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ masks, approved: true }),
  });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: 'loop.mp4' }).click();
  URL.revokeObjectURL(href);
}

export function ExportDialog({ clip, onClose }: Props): ReactElement {
  const [masks, setMasks] = useState(() => suggestMasks(clip));
  /** Approval is of one set of masks, so any change takes it away. */
  const [approvedMasks, setApprovedMasks] = useState<Mask[] | null>(null);
  const [previewed, setPreviewed] = useState(false);
  const exporting = useMutation({
    mutationFn: () => downloadVideo(clip, masks),
    onSuccess: () => toastSuccess('Video exported', 'It is in your downloads as loop.mp4.'),
  });

  function addMask(): void {
    const { columns, rows } = clip;
    setMasks([...masks, maskBetween([columns * 0.4, rows * 0.46], [columns * 0.6, rows * 0.54], clip)]);
  }

  return (
    <Modal opened onClose={onClose} title="Export as a video for teaching" size={900}>
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Text size="xs" c="dimmed">
            The outlined areas will be black. Drag over any name, number or date that still shows.
          </Text>
          <Group gap="xs" wrap="nowrap">
            <Button
              variant="default"
              leftSection={<IconPlus size={14} />}
              disabled={masks.length >= MAX_MASKS}
              onClick={addMask}
            >
              Add mask
            </Button>
            <Button
              variant="default"
              leftSection={<IconRestore size={14} />}
              onClick={() => setMasks(suggestMasks(clip))}
            >
              Reset masks
            </Button>
          </Group>
        </Group>
        <LoopPreview clip={clip} onShown={() => setPreviewed(true)}>
          <MaskEditor clip={clip} masks={masks} onChange={setMasks} />
        </LoopPreview>
        {exporting.isError && (
          <Text size="xs" c="var(--bad)" role="alert">
            The video was not exported. {explain(exporting.error)}
          </Text>
        )}
        <Group justify="space-between" wrap="nowrap">
          <Checkbox
            label="I have watched the loop, and nothing that identifies the patient still shows"
            description="The export is recorded in the audit trail."
            disabled={!previewed}
            checked={approvedMasks === masks}
            onChange={({ target }: ChangeEvent<HTMLInputElement>) => setApprovedMasks(target.checked ? masks : null)}
          />
          <Group gap="xs" wrap="nowrap">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button
              leftSection={<IconDownload size={14} />}
              disabled={approvedMasks !== masks}
              loading={exporting.isPending}
              onClick={() => exporting.mutate(undefined, { onSuccess: onClose })}
            >
              Export MP4
            </Button>
          </Group>
        </Group>
      </Stack>
    </Modal>
  );
}
