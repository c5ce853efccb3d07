import { ApiError } from '@chordae/domain/errors.ts';
import { explain, postFile } from '@chordae/ui/client/api.ts';
import { DropZone } from '@chordae/ui/forms/DropZone.tsx';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Alert, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { refreshAnswers } from '../shell/administration.ts';

type Counts = Record<'added' | 'updated' | 'unchanged', number>;

export function ImportDialog({ siteId, onClose }: { siteId: string; onClose: () => void }): ReactElement {
  const { mutate, error, isPending } = useMutation({
    mutationFn: (file: File) => postFile<Counts>(`/api/entity/SiteEntity/${siteId}/referrers`, file),
    onSuccess({ added, updated, unchanged }) {
      toastSuccess('Referrers Imported', `${added} added, ${updated} updated, ${unchanged} unchanged.`);
      onClose();
      return refreshAnswers();
    },
  });
  const lines = error instanceof ApiError ? [error, ...error.errors].map(({ message }) => message) : [explain(error)];
  return (
    <Modal opened title="Import Referrers" size="lg" onClose={onClose}>
      <Stack gap="xs">
        <Text size="xs">
          A CSV file with the heading Last Name, and any of Title, First Name, Provider Number, Practice, Address,
          Suburb, Postcode, Phone, Latitude and Longitude. Doctors already listed are updated, and nobody is removed.
        </Text>
        {isPending ? (
          <LoadingState label="Importing…" />
        ) : (
          <DropZone label="Referrer file" accept=".csv,.tsv,.txt" onFiles={([file]) => file && mutate(file)} />
        )}
        {error && (
          <Alert color="red" p="xs">
            {[...new Set(lines)].map((line) => (
              <Text key={line} size="xs">
                {line}
              </Text>
            ))}
          </Alert>
        )}
      </Stack>
    </Modal>
  );
}
