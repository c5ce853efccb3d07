import { Audit, Job } from '@chordae/domain/entities/platform.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Group, SimpleGrid, Text } from '@mantine/core';
import {
  IconApi,
  IconBook,
  IconBrandGit,
  IconBrandGraphql,
  IconEye,
  IconListCheck,
  IconUsers,
  type Icon,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { useAbout } from './about.ts';
import classes from './Admin.module.css';
import { AdminPage } from './AdminPage.tsx';
import { adminPath, listQuery } from './records.ts';

function card(to: string, CardIcon: Icon, title: string, words: string, badge?: ReactNode): ReactElement {
  return (
    <Link to={to} className={classes.card}>
      <Group gap={9} mb={6}>
        <CardIcon size={20} stroke={1.6} color="var(--accent)" />
        <Text size="sm" fw={600} mr="auto">
          {title}
        </Text>
        {badge}
      </Group>
      <Text size="xs" c="dimmed">
        {words}
      </Text>
    </Link>
  );
}

export function HomePage(): ReactElement {
  const about = useAbout();
  const failed = useQuery(listQuery(Job, { conditions: [[{ path: 'status', value: 'FAILED' }]], pageSize: 1 })).data
    ?.totalCount;
  const failures = Boolean(failed) && <StatusBadge tone="bad">{failed} failed</StatusBadge>;
  return (
    <AdminPage title="Administration">
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} spacing="sm" maw={1100}>
        {card('/admin/User', IconUsers, 'Users', 'Every account, with activation and password resets.')}
        {card(adminPath(Audit), IconEye, 'Audit trail', 'Who has seen a patient, and who changed what.')}
        {card(
          adminPath(Job),
          IconListCheck,
          'Jobs',
          'Deliveries, mail and other work that is waiting or has failed.',
          failures,
        )}
        {card('/admin/graphiql', IconBrandGraphql, 'GraphiQL', 'Query and change records, with your own rights.')}
        {card('/admin/openapi', IconApi, 'OpenAPI docs', 'Every REST call, with its parameters.')}
        {card('/admin/manual', IconBook, 'Manual', 'Learn how to run, use and connect this installation.')}
        {about?.sourceUrl && card(about.sourceUrl, IconBrandGit, 'Source repository', about.sourceUrl)}
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        {about && `Chordae ${about.version} (${location.host})`}
      </Text>
    </AdminPage>
  );
}
