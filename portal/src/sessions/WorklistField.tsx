import { DOCUMENT_ENDINGS } from '@chordae/domain/study-documents.ts';
import { api, request, withQuery } from '@chordae/ui/client/api.ts';
import { DropZone } from '@chordae/ui/forms/DropZone.tsx';
import { FileCard } from '@chordae/ui/forms/FileCard.tsx';
import { Input, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { reported } from '../shell/administration.ts';
import { worklistPath, worklistsPath, type SessionRecord } from './sessions.ts';

/** A file is stored as soon as it is dropped, so that ending the session is one quick call. */
export function WorklistField({ session, error }: { session: SessionRecord; error?: string }): ReactElement {
  const { mutate: upload, isPending } = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files) {
        const sending = request(withQuery(worklistsPath(session), { fileName: file.name }), {
          method: 'PUT',
          body: file,
        });
        await reported(sending, null, `${file.name} was refused`);
      }
    },
  });
  return (
    <Input.Wrapper size="xs" label="Worklist" labelElement="div" error={error} errorProps={{ mt: 4 }}>
      <Stack gap={5}>
        {session.imageWorklist.map((file) => (
          <FileCard
            key={file.hash}
            name={file.fileName}
            href={worklistPath(session, file)}
            isPicture={file.contentType.startsWith('image/')}
            onRemove={() =>
              void reported(api.delete(worklistPath(session, file)), null, `${file.fileName} could not be deleted`)
            }
          />
        ))}
        <DropZone label="Worklist file" accept={DOCUMENT_ENDINGS} multiple disabled={isPending} onFiles={upload}>
          {isPending ? 'Uploading…' : 'Drop a PDF or a photo of the worklist, or click to choose'}
        </DropZone>
      </Stack>
    </Input.Wrapper>
  );
}
