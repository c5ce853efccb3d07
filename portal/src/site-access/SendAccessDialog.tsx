import type { SiteSummary } from '@chordae/domain/access/records.ts';
import { ACCESS_LEVELS, USER_TYPES, type UserType } from '@chordae/domain/entities/choices.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { NativeSelect, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { EMAIL_PATTERN } from '../accounts/sign-in.ts';
import { optionsOf, refreshAnswers, siteOptions } from '../shell/administration.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { REQUESTS, USERS } from '../accounts/users/paths.ts';

type Values = Record<'siteId' | 'email' | 'accessLevel', string>;
type Account = { name: string; userType: UserType | null } | '';

export function SendAccessDialog({ sites, onClose }: { sites: SiteSummary[]; onClose: () => void }): ReactElement {
  const form = useApiForm<Values>({
    defaultValues: { siteId: sites.length === 1 ? sites[0]?.id : '', email: '', accessLevel: '' },
  });
  // The first click finds out who the address belongs to. The second, with nothing changed since, sends.
  const [checked, setChecked] = useState<{ values: string; account: Account }>();
  const current = checked?.values === JSON.stringify(form.watch()) ? checked : undefined;

  async function submit(values: Values): Promise<void> {
    const email = values.email.trim();
    if (!current) {
      const account = await api.get<Account>(`${USERS}/CheckUserEmail/${encodeURIComponent(email)}`);
      if (account && !values.accessLevel)
        form.setError('accessLevel', { message: 'Access Level is required.' }, { shouldFocus: true });
      else setChecked({ values: JSON.stringify(form.getValues()), account });
      return;
    }
    try {
      await api.post(`${REQUESTS}/SendSiteAccess`, {
        siteId: values.siteId,
        email,
        accessLevel: values.accessLevel || undefined,
      });
    } catch (error) {
      return toastError(
        error instanceof ApiError && error.status !== 0 ? `Unable to send access key to ${email}` : 'Send failed',
        error,
      );
    }
    toastSuccess(`Sent site invite to ${email}`);
    onClose();
    await refreshAnswers();
  }

  const account = current?.account;
  return (
    <FormDialog
      title="Send site access"
      submitLabel={current ? 'Are you sure?' : 'Send'}
      isBusy={form.isBusy}
      onSubmit={form.submit(submit, 'Send failed')}
      onClose={onClose}
    >
      <NativeSelect
        label="Site"
        data={[{ value: '', label: 'Choose…' }, ...siteOptions(sites)]}
        {...form.field('siteId', required('Site is required.'))}
      />
      <TextInput
        label="Email address"
        type="email"
        autoComplete="off"
        data-autofocus
        {...form.field('email', {
          required: 'Email address is required.',
          pattern: { value: EMAIL_PATTERN, message: 'Not a valid email.' },
        })}
      />
      <NativeSelect
        label="Access Level"
        description="For someone who has an account already"
        data={optionsOf({ '': 'Choose…', ...ACCESS_LEVELS })}
        {...form.field('accessLevel')}
      />
      {current && (
        <Text size="xs" c="var(--caution)" role="status">
          {account
            ? `${account.name}${account.userType ? ` (${USER_TYPES[account.userType]})` : ''} will have access to this site's patients at once.`
            : 'This address has no active account. It will be invited to request one, which you then approve.'}
        </Text>
      )}
    </FormDialog>
  );
}
