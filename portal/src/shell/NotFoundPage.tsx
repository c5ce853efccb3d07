import { Button, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { PublicPage } from './PublicPage.tsx';

export default function NotFoundPage({ title = 'Page not found' }: { title?: string }): ReactElement {
  return (
    <PublicPage title={title}>
      <Text size="sm" c="dimmed" mb="md">
        Oops! It seems like the page you are looking for does not exist!
      </Text>
      <Button component={Link} to="/" size="sm">
        Return home
      </Button>
    </PublicPage>
  );
}
