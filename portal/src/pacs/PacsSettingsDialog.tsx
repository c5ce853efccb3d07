import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { Checkbox, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { refreshAnswers } from '../shell/administration.ts';

interface Props {
  path: string;
  site: Row<typeof Site>;
  onClose: () => void;
}

const PORT = { pattern: { value: /^\s*\d*\s*$/, message: 'A port is a number, such as 104' } };

export function PacsSettingsDialog({ path, site, onClose }: Props): ReactElement {
  const form = useApiForm({
    defaultValues: {
      scpIpAddress: site.scpIpAddress ?? '',
      scpIpPort: String(site.scpIpPort ?? ''),
      scpAETitle: site.scpAETitle ?? '',
      tickerAETitle: site.tickerAETitle ?? '',
      scpTls: site.scpTls,
      scpTrustedCertificate: site.scpTrustedCertificate ?? '',
      scpTakesMeasurements: site.scpTakesMeasurements,
    },
  });
  const save = form.submit(async ({ scpIpPort, ...values }) => {
    await api.put(path, { ...values, scpIpPort: scpIpPort.trim() ? Number(scpIpPort) : null });
    announceSignInChange();
    await refreshAnswers();
    onClose();
  });
  return (
    <FormDialog title="PACS" submitLabel="Save" isBusy={form.isBusy} onSubmit={save} onClose={onClose}>
      <SimpleGrid cols={2} spacing={8}>
        <TextInput label="Address" placeholder="Empty for no PACS" data-autofocus {...form.field('scpIpAddress')} />
        <TextInput label="Port" inputMode="numeric" {...form.field('scpIpPort', PORT)} />
        <TextInput label="Its AE Title" maxLength={16} {...form.field('scpAETitle')} />
        <TextInput label="Our AE Title" maxLength={16} placeholder={site.aETitle} {...form.field('tickerAETitle')} />
      </SimpleGrid>
      <Checkbox label="Connect over TLS" {...form.field('scpTls')} />
      {form.watch('scpTls') && (
        <Textarea
          label="Its Certificate"
          description="In PEM, if no public authority signed it. It must name the address above."
          rows={3}
          {...form.field('scpTrustedCertificate')}
        />
      )}
      <Checkbox
        label="Also send the measurements on confirming"
        description="Untick this if the PACS takes no structured reports."
        {...form.field('scpTakesMeasurements')}
      />
      <Text size="xs" c="dimmed">
        To fetch earlier studies, add {site.aETitle} to the PACS as a destination, with the address and port that the
        carts use.
      </Text>
    </FormDialog>
  );
}
