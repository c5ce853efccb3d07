import { todayIn } from '@chordae/domain/dates.ts';
import {
  AGREEMENT_PATH,
  AGREEMENT_REQUIRED,
  defaultExpiry,
  PASSCODE_TOO_SHORT,
  SHORTEST_PASSCODE,
} from '@chordae/domain/shares.ts';
import { api } from '@chordae/ui/client/api.ts';
import { DayField } from '@chordae/ui/forms/DayField.tsx';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Checkbox, Group, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { EMAIL_PATTERN } from '../accounts/sign-in.ts';
import { endOf, expiryProblem, SHARES, type Link } from './links.ts';

export type SentLink = Link & { shareUrl: string; mailStatus: 'QUEUED' | 'KEPT' };

interface Props {
  studyId: string;
  timeZone: string;
  onSent: (link: SentLink) => void;
  onClose: () => void;
}

interface Values {
  emailAddress: string;
  expiryDate: string;
  passcode: string;
  agreementAccepted: boolean;
}

export function NewLinkForm({ studyId, timeZone, onSent, onClose }: Props): ReactElement {
  const today = todayIn(timeZone);
  const form = useApiForm<Values>({
    defaultValues: {
      emailAddress: '',
      expiryDate: defaultExpiry(`${today}T00:00:00Z`).slice(0, 10),
      passcode: '',
      agreementAccepted: false,
    },
  });
  // The second click sends, if nothing has changed since the first.
  const [asked, setAsked] = useState<string>();
  const isAsking = asked === JSON.stringify(form.watch());

  async function submit({ expiryDate, ...values }: Values): Promise<void> {
    setAsked(isAsking ? undefined : JSON.stringify(form.getValues()));
    if (!isAsking) return;
    const link = await api.post<SentLink>(SHARES, {
      studyId,
      ...values,
      expiryDate: endOf(expiryDate, timeZone),
    });
    toastSuccess(
      'Share Link Sent',
      link.mailStatus === 'KEPT' ? 'It waits in the outbox, as no mail server is set up.' : link.emailAddress,
    );
    onSent(link);
    form.reset();
  }

  return (
    <form noValidate onSubmit={form.submit(submit, 'Share Link Not Sent')}>
      <Group gap={8} align="start">
        <TextInput
          label="Email address"
          type="email"
          flex="1 1 200px"
          autoComplete="off"
          data-autofocus
          {...form.field('emailAddress', {
            required: 'Email address is required',
            pattern: { value: EMAIL_PATTERN, message: 'Email format invalid' },
          })}
        />
        <DayField
          label="Expiry"
          form={form}
          name="expiryDate"
          w={140}
          whenEmpty="Expiry is required"
          problemOf={(day) => expiryProblem(day, timeZone)}
        />
        <TextInput
          label="Passcode (optional)"
          placeholder="Tell it by phone"
          w={150}
          autoComplete="off"
          {...form.field('passcode', { minLength: { value: SHORTEST_PASSCODE, message: PASSCODE_TOO_SHORT } })}
        />
      </Group>
      <Group gap={8} mt="sm" align="start">
        <Checkbox
          mr="auto"
          mt={6}
          label={
            <>
              I accept the{' '}
              <Anchor href={AGREEMENT_PATH} target="_blank" inherit underline="always">
                Confidentiality Agreement
              </Anchor>
            </>
          }
          {...form.field('agreementAccepted', { required: AGREEMENT_REQUIRED })}
        />
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button type="submit" w={116} color={isAsking ? 'orange.9' : undefined} loading={form.isBusy && isAsking}>
          {isAsking ? 'Are you sure?' : 'Share'}
        </Button>
      </Group>
    </form>
  );
}
