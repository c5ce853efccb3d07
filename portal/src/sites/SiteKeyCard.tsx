import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Card } from '@chordae/ui/Card.tsx';
import { Secret } from '@chordae/ui/forms/Secret.tsx';

export function SiteKeyCard({ path }: { path: string }): ReactElement {
  const [key, setKey] = useState<{ accessKey: string }>();
  const [ask, dialog] = useConfirm();
  const show = (): Promise<void> =>
    api
      .get<typeof key>(`${path}/accessKey`)
      .then(setKey, (error: unknown) => toastError('The ID could not be read', error));
  const replace = (): void =>
    ask({
      title: 'Replace the Unique Site ID?',
      message: 'Invitations that quote the present one will stop working. Nobody loses access.',
      confirmLabel: 'Replace',
      onConfirm: () => api.post<typeof key>(`${path}/accessKey`).then(setKey),
    });
  const action = (
    <Button variant="default" onClick={key ? replace : show}>
      {key ? 'Replace' : 'Show'}
    </Button>
  );
  return (
    <Card
      title="Unique Site ID"
      hint="People quote it to request an account or access. Each request still needs approval."
      action={action}
    >
      {key && <Secret label="Unique Site ID" value={key.accessKey} />}
      {dialog}
    </Card>
  );
}
