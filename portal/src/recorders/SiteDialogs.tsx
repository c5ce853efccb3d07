import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { api } from '@chordae/ui/client/api.ts';
import { RecordingUpload } from '@chordae/ui/ecg/RecordingUpload.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Modal, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { siteOptions } from '../shell/administration.ts';
import { announce } from './refresh.ts';

interface Props {
  /** Those that the user may write to. */
  sites: CurrentUser['sites'];
  onClose: () => void;
}

export function NewRecorderDialog({ sites, onClose }: Props): ReactElement {
  const form = useApiForm({ defaultValues: { assetIdentity: '', cardiologsFolder: '', siteId: sites[0]!.id } });
  const add = form.submit(async (values) => {
    await api.post('/api/entity/AssetEntity', values);
    await announce('Recorder added');
    onClose();
  });
  return (
    <FormDialog title="New Recorder" submitLabel="Add" isBusy={form.isBusy} onSubmit={add} onClose={onClose}>
      <TextInput
        label="Serial number"
        description="As the recorder writes it into its files, or their names."
        withAsterisk
        data-autofocus
        {...form.field('assetIdentity', required('Give the serial number'))}
      />
      <TextInput
        label="Analysis folder"
        description="Leave it empty to use the serial number."
        {...form.field('cardiologsFolder')}
      />
      {sites.length > 1 && <NativeSelect label="Site" data={siteOptions(sites)} {...form.field('siteId')} />}
    </FormDialog>
  );
}

export function UploadDialog({ sites, onClose }: Props): ReactElement {
  const [siteId, setSiteId] = useState(sites[0]!.id);
  return (
    <Modal opened title="Upload Recordings" closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="xs">
        <Text size="xs" c="dimmed">
          Each file goes to the patient who had its recorder when it began. Any doubt sends it to reconciliation.
        </Text>
        {sites.length > 1 && (
          <NativeSelect
            label="Site"
            data={siteOptions(sites)}
            value={siteId}
            onChange={({ target }) => setSiteId(target.value)}
          />
        )}
        <RecordingUpload path={`/api/entity/SiteEntity/${siteId}/recordings`} />
      </Stack>
    </Modal>
  );
}
