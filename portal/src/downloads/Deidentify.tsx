import { counted } from '@chordae/domain/counts.ts';
import { maskBetween, MAX_MASKS, suggestMasks, type Mask } from '@chordae/domain/images/masks.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { saveFrom } from '@chordae/ui/client/download.ts';
import { MaskEditor } from '@chordae/ui/masks/MaskEditor.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Checkbox, Group, Modal, Text } from '@mantine/core';
import { useState, type CSSProperties, type ReactElement } from 'react';
import { TileGrid } from '../regrouping/TileGrid.tsx';
import { useTiles, type Tile } from '../regrouping/tiles.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import classes from './Deidentify.module.css';

/** A scanner writes nothing on a stack of slices. Its dose reports are short series, and are masked like any picture. */
const FEWEST_SLICES = 10;

const suggestedFor = ({ file, fileIds }: Tile): Mask[] =>
  fileIds.length >= FEWEST_SLICES ? [] : suggestMasks(file.image!);

export function Deidentify({ study, onClose }: StudyDialogProps): ReactElement {
  const tiles = useTiles(study.id);
  return (
    <Modal opened title="Download de-identified images" size={1200} onClose={onClose}>
      <Loaded query={tiles}>{(all) => <Masking studyId={study.id} all={all} onClose={onClose} />}</Loaded>
    </Modal>
  );
}

function Masking({ studyId, all, onClose }: { studyId: string; all: Tile[]; onClose: () => void }): ReactElement {
  const tiles = all.filter(({ hasPicture }) => hasPicture);
  const [opened, open] = useState(tiles[0]);
  const [plan, setPlan] = useState(() => ({
    chosen: new Set(tiles.map(({ id }) => id)) as ReadonlySet<string>,
    masks: Object.fromEntries(tiles.map((tile) => [tile.id, suggestedFor(tile)])),
  }));
  /** Approval is of one plan, so any change takes it away. */
  const [approved, approve] = useState<typeof plan>();
  const chosen = tiles.flatMap(({ id, fileIds }) =>
    plan.chosen.has(id) ? fileIds.map((studyFileId) => ({ studyFileId, masks: plan.masks[id] })) : [],
  );
  const exporting = useTask<void, { url: string }>({
    start: () => api.post(`/api/files/alldicom/${studyId}/deidentify`, { images: chosen, approved: true }),
    done: 'The de-identified zip is in your downloads.',
    failed: 'Error downloading study.',
    background: 'Your download is being prepared in the background.',
    onDone: ({ url }) => (saveFrom(url), onClose()),
  });
  if (!opened) return <Text size="xs">This study has no image that can be masked.</Text>;

  const { rows, columns, pixelAspect } = opened.file.image!;
  const masks = plan.masks[opened.id]!;
  const alike = tiles.filter(({ file }) => file.image!.rows === rows && file.image!.columns === columns);
  const setMasks = (next: Mask[], on: Tile[] = [opened]): void =>
    setPlan({ ...plan, masks: { ...plan.masks, ...Object.fromEntries(on.map(({ id }) => [id, next])) } });
  const middle = maskBetween([columns * 0.4, rows * 0.46], [columns * 0.6, rows * 0.54], { rows, columns });
  const overlay = ({ id, file }: Tile): ReactElement => (
    <svg
      className={classes.masks}
      viewBox={`0 0 ${file.image!.columns} ${file.image!.rows}`}
      preserveAspectRatio="none"
    >
      {plan.masks[id]!.map((mask, index) => (
        <rect key={index} {...mask} />
      ))}
    </svg>
  );
  const leftOut = all.length - tiles.length;

  return (
    <>
      <Group gap={8} mb="xs" wrap="nowrap">
        <Text size="xs" c="dimmed" mr="auto">
          The outlined areas will be black. Drag over any name, number or date that still shows, or untick the image.
        </Text>
        <Button
          variant="default"
          flex="none"
          disabled={masks.length >= MAX_MASKS}
          onClick={() => setMasks([...masks, middle])}
        >
          Add mask
        </Button>
        <Button variant="default" flex="none" disabled={alike.length < 2} onClick={() => setMasks(masks, alike)}>
          Use on all of this size
        </Button>
        <Button variant="default" flex="none" onClick={() => setMasks(suggestedFor(opened))}>
          Reset masks
        </Button>
      </Group>
      <div className={classes.panes}>
        <TileGrid
          tiles={tiles}
          chosen={plan.chosen}
          onChange={(next) => setPlan({ ...plan, chosen: next })}
          onOpen={open}
          openedId={opened.id}
          overlay={overlay}
        />
        <div className={classes.stage}>
          <div style={{ '--shape': columns / (rows * pixelAspect) } as CSSProperties}>
            <img key={opened.id} src={`/api/files/${opened.id}?frame=1`} alt={`Image ${opened.label}`} />
            <MaskEditor clip={{ rows, columns }} masks={masks} onChange={setMasks} />
          </div>
        </div>
      </div>
      {exporting.isRunning ? (
        <TaskProgress label="Masking every frame…" done={exporting.done} total={exporting.total} />
      ) : (
        <Group justify="flex-end" gap={8} mt="sm" wrap="nowrap">
          <Checkbox
            mr="auto"
            label="I have checked each ticked image, and nothing that identifies the patient still shows"
            description={`${leftOut > 0 ? `Files that are not images (${leftOut}) are left out. ` : ''}The export is recorded in the audit trail.`}
            checked={approved === plan}
            onChange={({ currentTarget }) => approve(currentTarget.checked ? plan : undefined)}
          />
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={approved !== plan || chosen.length === 0} onClick={() => exporting.start()}>
            Download {counted(chosen.length, 'image')}
          </Button>
        </Group>
      )}
    </>
  );
}
