import { request } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { download } from '@chordae/ui/client/download.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Measurements } from './editing/use-measurements.ts';

export function ExportButton({ measurements }: { measurements: Measurements }): ReactElement | null {
  const { studyId, editor, values } = measurements;
  const isSuperAdmin = useCurrentUser().data?.superAdmin;
  const create = useMutation({
    async mutationFn() {
      if (!(await editor.save())) throw new Error('A measurement is not saved yet.');
      const response = await request(`/api/entity/StudyEntity/StructuredReport/${studyId}`, { method: 'POST' });
      await download(response, `measurements-${studyId}.dcm`);
    },
    onError: (error) => toastError('The SR file was not created', error),
  });
  if (!isSuperAdmin || values.length === 0) return null;
  return (
    <Button variant="default" flex="none" loading={create.isPending} onClick={() => create.mutate()}>
      Create SR file
    </Button>
  );
}
