import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import { api } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Divider, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { refreshAnswers } from '../shell/administration.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { changedValues, READ_ONLY, useApiForm } from '@chordae/ui/forms/form.ts';

type SiteRecord = Presented<typeof Site>;
type Values = Record<string, string | boolean>;

const TEXTS = {
  siteName: 'Site Name',
  streetAddress: 'Site Location',
  primaryContactName: 'Site Contact',
  primaryContactEmail: 'Contact Email',
  primaryContactNumber: 'Contact Number',
  timeZone: 'Time Zone',
};

function valuesOf(site: SiteRecord): Values {
  return {
    ...Object.fromEntries(Object.keys(TEXTS).map((name) => [name, site[name as keyof typeof TEXTS] ?? ''])),
    callingAETitles: site.callingAETitles.join(', '),
    callingAddresses: site.callingAddresses.join(', '),
    idleLockMinutes: String(site.idleLockMinutes ?? ''),
    turnaroundHours: String(site.turnaroundHours),
    hl7MessagingEnabled: site.hl7MessagingEnabled,
    requireSecondFactor: site.requireSecondFactor,
  };
}

function parsed([name, value]: [string, unknown]): [string, unknown] {
  const text = String(value).trim();
  if (name.startsWith('calling'))
    return [
      name,
      text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean),
    ];
  // Anything but digits goes as it is, for the server to name the mistake.
  return [name, ['idleLockMinutes', 'turnaroundHours'].includes(name) && /^\d+$/.test(text) ? Number(text) : value];
}

export function SiteDetailsCard({
  path,
  site,
  mayChange,
}: {
  path: string;
  site: SiteRecord;
  mayChange: boolean;
}): ReactElement {
  const stored = valuesOf(site);
  const form = useApiForm<Values>({ values: stored, resetOptions: { keepDirtyValues: true } });

  async function save(values: Values): Promise<void> {
    const changes = Object.fromEntries(Object.entries(changedValues(values, stored)).map(parsed));
    form.reset(valuesOf(await api.put<SiteRecord>(path, changes)), { keepDirtyValues: false });
    toastSuccess('Updated Site Details');
    announceSignInChange();
    await refreshAnswers();
  }

  return (
    <Card title="Details">
      <form noValidate onSubmit={form.submit(save, 'Update Failed')}>
        <Stack gap={10}>
          <SimpleGrid cols={2} spacing={8}>
            {Object.entries(TEXTS).map(([name, label]) => (
              <TextInput
                key={name}
                label={label}
                maxLength={255}
                {...(!mayChange && READ_ONLY)}
                list={name === 'timeZone' ? 'zones' : undefined}
                {...form.field(name)}
              />
            ))}
          </SimpleGrid>
          {mayChange ? (
            <>
              <datalist id="zones">
                {Intl.supportedValuesOf('timeZone').map((zone) => (
                  <option key={zone} value={zone} />
                ))}
              </datalist>
              <Divider label="Reports" labelPosition="left" />
              <SimpleGrid cols={2} spacing={8}>
                <Checkbox
                  label="HL7 Messaging Enabled"
                  description={
                    site.hL7ProviderId
                      ? 'Lets staff send a report to further doctors. Signing sends it either way.'
                      : 'Nothing is sent until a super admin gives this site an HL7 provider.'
                  }
                  {...form.field('hl7MessagingEnabled')}
                />
                <TextInput label="Turnaround Target (hours)" inputMode="numeric" {...form.field('turnaroundHours')} />
              </SimpleGrid>
              <Divider label="Accept images only from" labelPosition="left" />
              <SimpleGrid cols={2} spacing={8}>
                <TextInput
                  label="Calling AE Titles"
                  placeholder="Any, or a list with commas"
                  {...form.field('callingAETitles')}
                />
                <TextInput
                  label="Calling Addresses"
                  placeholder="Any, or a list with commas"
                  {...form.field('callingAddresses')}
                />
              </SimpleGrid>
              <Divider label="Sign-in" labelPosition="left" />
              <SimpleGrid cols={2} spacing={8}>
                <Checkbox
                  label="Require a second factor"
                  description="The site closes at once to anyone without one. So does the super admin role."
                  {...form.field('requireSecondFactor')}
                />
                <TextInput
                  label="Lock After Idle Minutes"
                  inputMode="numeric"
                  placeholder="As the installation"
                  {...form.field('idleLockMinutes')}
                />
              </SimpleGrid>
              <Group justify="flex-end">
                <Button type="submit" loading={form.isBusy}>
                  Save
                </Button>
              </Group>
            </>
          ) : (
            <Text size="xs">HL7 Messaging {site.hl7MessagingEnabled ? 'Enabled' : 'Disabled'}</Text>
          )}
        </Stack>
      </form>
    </Card>
  );
}
