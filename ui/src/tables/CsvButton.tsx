import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { request } from '../client/api.ts';
import { download } from '../client/download.ts';
import { toastError } from '../feedback/toast.ts';

/** Unlike a plain link, it can say why an export was refused. */
export function CsvButton({ what, href }: { what: string; href: string }): ReactElement {
  const { mutate, isPending } = useMutation({
    mutationFn: async () => download(await request(href), `${what}.csv`),
    onError: (error) => toastError('Export failed', error),
  });
  return (
    <Button
      variant="default"
      aria-label={`Export ${what} as CSV`}
      leftSection={<IconDownload size={14} />}
      loading={isPending}
      onClick={() => mutate()}
    >
      CSV
    </Button>
  );
}
