import { ACCESS_LEVELS, USER_TYPES } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Button, Group, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { optionsOf } from '../shell/administration.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { PublicPage } from '../shell/PublicPage.tsx';
import { useLinkSecrets } from './link-secrets.ts';
import { NewPassword, type NewPasswordValues } from './NewPassword.tsx';
import { NO_MAIL, Outcome } from './Outcome.tsx';
import { EMAIL_RULES, useSignInOptions } from './sign-in.ts';

type Values = NewPasswordValues &
  Record<'firstname' | 'lastname' | 'email' | 'userType' | 'accessLevel' | 'accessKey', string>;

const { CLIENT_DEVICE: _device, ...PEOPLE } = USER_TYPES;

export default function RegisterPage(): ReactElement {
  const invitation = useLinkSecrets();
  const options = useSignInOptions();
  const [isSent, setSent] = useState(false);
  const form = useApiForm<Values>({
    defaultValues: { email: invitation.get('email') ?? '', accessKey: invitation.get('siteId') ?? '' },
  });

  async function register({ confirmation: _confirmation, ...values }: Values): Promise<void> {
    const [firstname, lastname] = [values.firstname.trim(), values.lastname.trim()];
    const initials = [firstname, lastname].map(([letter]) => letter?.toUpperCase()).join('');
    await api.post('/api/register/user-entity', {
      ...values,
      email: values.email.trim(),
      name: `${firstname} ${lastname}`,
      initials,
    });
    setSent(true);
  }

  if (isSent) {
    return (
      <Outcome title="Thank you. Your request has been sent.">
        {options?.sendsMail === false
          ? `Your address must now be confirmed. ${NO_MAIL}`
          : 'Open the link in the email that we have sent you.'}{' '}
        An administrator will then review your request.
      </Outcome>
    );
  }
  return (
    <PublicPage title="Request an account" width={480}>
      <form noValidate onSubmit={form.submit(register, 'Registration failed')}>
        <Stack gap="xs">
          <SimpleGrid cols={2} spacing="xs">
            <TextInput
              label="First Name"
              autoComplete="given-name"
              autoFocus
              {...form.field('firstname', required('First Name is required'))}
            />
            <TextInput
              label="Last Name"
              autoComplete="family-name"
              {...form.field('lastname', required('Last Name is required'))}
            />
          </SimpleGrid>
          <TextInput
            label="Email"
            type="email"
            autoComplete="username"
            {...form.field('email', { ...EMAIL_RULES, required: 'Email is required' })}
          />
          <NewPassword form={form} />
          <SimpleGrid cols={2} spacing="xs">
            <NativeSelect
              label="User Type"
              data={optionsOf({ '': 'Choose…', ...PEOPLE })}
              {...form.field('userType', required('User Type is required'))}
            />
            <NativeSelect
              label="Access Level"
              data={optionsOf({ '': 'Choose…', ...ACCESS_LEVELS })}
              {...form.field('accessLevel', required('Access Level is required'))}
            />
          </SimpleGrid>
          <TextInput
            label="Unique Site ID"
            description="Your site's administrator can give you this"
            autoComplete="off"
            {...form.field('accessKey', required('Unique Site ID is required'))}
          />
          <Group justify="flex-end" gap={8} mt={6}>
            <Button component={Link} to="/login" size="sm" variant="default">
              Cancel
            </Button>
            <Button type="submit" size="sm" loading={form.isBusy}>
              Request an account
            </Button>
          </Group>
        </Stack>
      </form>
    </PublicPage>
  );
}
