import { AGREEMENT_PATH, TERMS_NOT_ACCEPTED, type LinkState } from '@chordae/domain/shares.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { Anchor, Button, Checkbox, Group, PasswordInput, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { PublicPage } from '../shell/PublicPage.tsx';
import { SHARES } from './links.ts';

interface Props {
  link: LinkState;
  shareKey: string;
  onOpen: () => void;
}

export function Terms({ link: { studyId, hasPasscode }, shareKey, onOpen }: Props): ReactElement {
  const form = useApiForm({ defaultValues: { acceptTerms: false, passcode: '' } });
  const open = form.submit((values) =>
    api.post(`${SHARES}/OpenShareLink`, { ...values, studyId, shareKey }).then(onOpen),
  );
  return (
    <PublicPage title="Shared access" width={440}>
      <form noValidate onSubmit={open}>
        <Stack gap="md">
          <Text size="sm">
            This link gives access without an account (“break-glass” access) to one study only: its images and its
            signed report. Use it only for the purpose for which it was shared, and do not pass the link on. Each visit
            is recorded.
          </Text>
          {hasPasscode && (
            // A phone zooms in on a field whose text is under 16 px.
            <PasswordInput
              size="sm"
              label="Passcode"
              description="The sender gives you this separately"
              autoComplete="off"
              styles={{ innerInput: { fontSize: 16 } }}
              {...form.field('passcode')}
            />
          )}
          <Checkbox
            size="sm"
            label={
              <>
                I accept the terms and conditions of the{' '}
                <Anchor href={AGREEMENT_PATH} target="_blank" inherit underline="always">
                  Confidentiality Agreement
                </Anchor>
              </>
            }
            {...form.field('acceptTerms', { required: TERMS_NOT_ACCEPTED })}
          />
          <Group grow gap={8}>
            <Button component={Link} to="/login" size="md" variant="default">
              Cancel
            </Button>
            <Button type="submit" size="md" loading={form.isBusy}>
              Confirm
            </Button>
          </Group>
        </Stack>
      </form>
    </PublicPage>
  );
}
