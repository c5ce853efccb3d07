import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { request } from '@chordae/ui/client/api.ts';
import { download } from '@chordae/ui/client/download.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button, Loader } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { apiPath } from '../records.ts';

/** The file is saved only once it is whole, so that a broken-off export cannot pass for a complete one. */
async function exportCsv(entity: Entity, selector: Selector, onBytes: (count: number) => void): Promise<void> {
  const init = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(selector) };
  const { body } = await request(`${apiPath(entity)}/export`, init);
  let bytes = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onBytes((bytes += chunk.length));
      next.enqueue(chunk);
    },
  });
  await download(new Response(body?.pipeThrough(counting)), `export-${entity.name}.csv`);
}

export function ExportButton({
  entity,
  selector,
  label,
}: {
  entity: Entity;
  selector: Selector;
  label: string;
}): ReactElement {
  const [megabytes, setMegabytes] = useState(0);
  const { mutate, isPending } = useMutation({
    mutationFn: () => exportCsv(entity, selector, (bytes) => setMegabytes(Math.floor(bytes / 1e6))),
    onError: (error) => toastError('The export failed', error),
    onSettled: () => setMegabytes(0),
  });
  return (
    <Button
      variant="default"
      disabled={isPending}
      leftSection={isPending ? <Loader size={14} /> : <IconDownload size={15} />}
      onClick={() => mutate()}
    >
      {megabytes > 0 ? `${megabytes} MB so far` : label}
    </Button>
  );
}
