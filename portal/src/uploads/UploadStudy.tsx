import { counted } from '@chordae/domain/counts.ts';
import { isDay } from '@chordae/ui/forms/DayInput.tsx';
import { DropZone } from '@chordae/ui/forms/DropZone.tsx';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, FileButton, Group, Modal, Select, Stack } from '@mantine/core';
import { IconFolder } from '@tabler/icons-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { editableSites } from '../shell/roles.ts';
import { Batches } from './Batches.tsx';
import { ResultLines } from './ResultLines.tsx';
import { mismatchIn, sortOut, type Batch } from './selection.ts';
import { useUpload } from './use-upload.ts';

const CHOOSES_FOLDERS = { webkitdirectory: '' } as object;

export default function UploadStudy({ onClose }: { onClose: () => void }): ReactElement {
  const sites = editableSites(useSignedInUser());
  const [aETitle, setAETitle] = useState(sites.length === 1 ? sites[0]!.aETitle : null);
  const [siteError, setSiteError] = useState<string>();
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [births, setBirths] = useState<Record<string, string>>({});
  const resetFolder = useRef<() => void>(null);
  const { examined, results, progress, isOffline, add, start, stop, clear } = useUpload();
  const { batches, lines } = useMemo(() => sortOut(examined), [examined]);
  const isTicked = ({ id }: Batch): boolean => ticks[id] ?? !mismatchIn(batches);
  const files = batches
    .filter(isTicked)
    .flatMap(({ id, files: own }) => own.map((file) => ({ ...file, dob: births[id] || undefined })));

  function upload(): void {
    if (aETitle) void start(files, aETitle);
    else setSiteError('Site is required');
  }
  function startOver(): void {
    clear();
    setTicks({});
  }

  return (
    <Modal opened title="Upload Study (DICOM)" size={900} closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="sm">
        {!results && (
          <>
            <Group justify="space-between" align="flex-end">
              <Select
                label="Site"
                w={300}
                withAsterisk
                searchable
                data={sites.map((site) => ({ value: site.aETitle, label: site.siteName }))}
                value={aETitle}
                onChange={setAETitle}
                error={!aETitle && siteError}
              />
              <FileButton
                multiple
                inputProps={{ ...CHOOSES_FOLDERS, 'aria-label': 'Folder' }}
                resetRef={resetFolder}
                onChange={(chosen) => (void add(chosen), resetFolder.current?.())}
              >
                {(props) => (
                  <Button
                    {...props}
                    variant="default"
                    disabled={progress !== null}
                    leftSection={<IconFolder size={15} />}
                  >
                    Choose a folder or disc
                  </Button>
                )}
              </FileButton>
            </Group>
            <DropZone label="DICOM files" multiple disabled={progress !== null} onFiles={(chosen) => void add(chosen)}>
              Drop DICOM files, folders or a zip here, or click to choose files. Up to 4 GB each.
            </DropZone>
            {batches.length > 0 && (
              <Batches
                batches={batches}
                isTicked={isTicked}
                onTick={({ id }, ticked) => setTicks({ ...ticks, [id]: ticked })}
                births={births}
                onBirth={({ id }, dob) => setBirths({ ...births, [id]: dob })}
              />
            )}
          </>
        )}
        {progress && (
          <TaskProgress
            {...progress}
            {...(isOffline && { label: 'The connection was lost. The upload goes on as soon as it is back…' })}
          />
        )}
        {lines.length + (results?.length ?? 0) > 0 && (
          <ResultLines lines={[...lines, ...(results ?? [])]} height={results ? '55vh' : '21vh'} />
        )}
        <Group justify="flex-end" gap={8}>
          {(progress ?? examined.length > 0) && (
            <Button variant="default" mr="auto" onClick={progress ? stop : startOver}>
              {progress ? 'Stop' : results ? 'Upload more' : 'Clear'}
            </Button>
          )}
          <Button variant={results && !progress ? 'filled' : 'default'} onClick={onClose}>
            {!results ? 'Cancel' : progress ? 'Continue in the background' : 'Done'}
          </Button>
          {!results && (
            <Button
              disabled={files.length === 0 || progress !== null || files.some(({ dob }) => dob && !isDay(dob))}
              onClick={upload}
            >
              Upload{files.length > 0 && ` ${counted(files.length, 'file')}`}
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
