import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { Code } from '@mantine/core';
import { IconHeartbeat } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';

export function NoStudiesYet(): ReactElement {
  const { sites, dicomPort } = useSignedInUser();
  const [site] = sites;
  const icon = <IconHeartbeat size={36} stroke={1.2} />;
  if (!site) {
    return (
      <EmptyState title="No site yet" icon={icon}>
        Studies appear here once an administrator has given you a site.
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No studies yet" icon={icon}>
      A study appears here as soon as a cart sends it. For {site.siteName}, send to this server on port{' '}
      <Code>{dicomPort}</Code> with the AE title <Code>{site.aETitle}</Code>.
    </EmptyState>
  );
}
