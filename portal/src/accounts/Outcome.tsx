import { Button, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { PublicPage } from '../shell/PublicPage.tsx';

export function Outcome({
  title,
  link = 'Return to Login',
  children,
}: {
  title: string;
  link?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <PublicPage title={title} width={420}>
      <Text size="sm" c="dimmed" mb="md" role="status">
        {children}
      </Text>
      <Button component={Link} to="/login" size="sm">
        {link}
      </Button>
    </PublicPage>
  );
}

export function IncompleteLink(): ReactElement {
  return <Outcome title="This link is incomplete">Open it from the email again, or copy the whole of it.</Outcome>;
}

/** What to say in place of "check your mail" where the installation sends none. */
export const NO_MAIL = 'This installation sends no email, so ask your administrator for the link.';
