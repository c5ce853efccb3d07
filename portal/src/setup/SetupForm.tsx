import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import type { FirstSetup } from '@chordae/domain/setup.ts';
import { api } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Stack, TextInput, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { NewPassword } from '../accounts/NewPassword.tsx';
import { EMAIL_RULES, signIn } from '../accounts/sign-in.ts';
import { OWN_TIME_ZONE } from '../shell/administration.ts';

type Values = Omit<FirstSetup, 'token' | 'port'> & { confirmation: string; port: string };

const REQUIRED = required(PROBLEMS.required);
const ZONES = [...new Set([...Intl.supportedValuesOf('timeZone'), OWN_TIME_ZONE])];

export function SetupForm({ token }: { token: string }): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm<Values>({
    defaultValues: { aETitle: 'CHORDAE', timeZone: OWN_TIME_ZONE },
  });
  const { field, submit, isBusy } = form;

  async function create({ host, port, confirmation: _confirmation, ...values }: Values): Promise<void> {
    const receiver = { host: host?.trim() || undefined, port: port ? Number(port) : undefined };
    await api.post('/api/setup', { ...values, ...receiver, email: values.email.trim(), token });
    await signIn({ username: values.email, password: values.password });
    await navigate('/', { replace: true });
  }

  return (
    <form noValidate onSubmit={submit(create)}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xl">
        <Stack gap="xs">
          <Title order={2} size="h4" c="dimmed">
            First administrator
          </Title>
          <Group grow gap="xs" align="flex-start">
            <TextInput label="First Name" autoFocus {...field('firstname', REQUIRED)} />
            <TextInput label="Last Name" {...field('lastname', REQUIRED)} />
          </Group>
          <TextInput label="Email Address" type="email" autoComplete="username" {...field('email', EMAIL_RULES)} />
          <NewPassword form={form} />
          <Checkbox mt={6} label="I am a reporting doctor and will sign reports" {...field('isReportingDoctor')} />
        </Stack>
        <Stack gap="xs">
          <Title order={2} size="h4" c="dimmed">
            First site
          </Title>
          <TextInput label="Site Name" {...field('siteName', REQUIRED)} />
          <NativeSelect label="Time Zone" data={ZONES} {...field('timeZone', REQUIRED)} />
          <TextInput
            label="AE Title"
            description="The name that this site's carts send to"
            maxLength={16}
            {...field('aETitle', REQUIRED)}
          />
          <Group gap="xs" align="flex-start" wrap="nowrap">
            <TextInput
              flex={1}
              label="HL7 Receiver (optional)"
              placeholder="Host that gets signed reports"
              {...field('host')}
            />
            <TextInput
              w={84}
              label="Port"
              inputMode="numeric"
              {...field('port', { pattern: { value: /^\s*\d+\s*$/, message: 'This field must be an integer' } })}
            />
          </Group>
        </Stack>
      </SimpleGrid>
      <Group justify="flex-end" mt="sm">
        <Button type="submit" size="sm" loading={isBusy}>
          Create and sign in
        </Button>
      </Group>
    </form>
  );
}
