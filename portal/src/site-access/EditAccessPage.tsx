import type { AccountRecord } from '@chordae/domain/access/records.ts';
import { userName } from '@chordae/domain/names.ts';
import type { Page } from '@chordae/ui/client/api.ts';
import { Button, Group, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, Navigate, useNavigate, useParams } from 'react-router';
import { useAnswer } from '../shell/administration.ts';
import { BackButton } from '../shell/BackButton.tsx';
import { AccessList } from './AccessList.tsx';
import { GrantGroup } from './GrantGroup.tsx';
import { GrantSites } from './GrantSites.tsx';
import { ACCOUNT_LIST, editAccessPage } from '../accounts/users/paths.ts';

const HEADINGS: Record<string, string> = {
  '': 'Site access of',
  create: 'Add site access for',
  sitegroup: 'Grant a site group to',
};

export default function EditAccessPage(): ReactElement {
  const navigate = useNavigate();
  const { ids = '', step = '' } = useParams();
  const userIds = ids.split(',');
  const page = editAccessPage(userIds);
  const names =
    useAnswer<Page<AccountRecord>>(ACCOUNT_LIST, { userIds: ids, pageSize: 1000 }).data?.data.map(userName) ?? [];
  if (!Object.hasOwn(HEADINGS, step)) return <Navigate to="/404" replace />;
  const grant = { userIds, names: names.join(', '), onDone: () => void navigate(page, { replace: true }) };
  const buttons = (
    <>
      <Button component={Link} to={`${page}/create`} ml="auto">
        Add Site Access
      </Button>
      <Button component={Link} to={`${page}/sitegroup`} variant="default">
        Add To Site Group
      </Button>
    </>
  );
  return (
    <>
      <Group gap="sm" wrap="nowrap">
        <BackButton to={step ? page : '/userdashboard'} />
        <Title order={2} size="h3" lineClamp={1} flex={1}>
          {HEADINGS[step]} {grant.names}
        </Title>
      </Group>
      {step === '' && <AccessList userIds={[ids]} tools={buttons} />}
      {step === 'create' && <GrantSites {...grant} />}
      {step === 'sitegroup' && <GrantGroup {...grant} />}
    </>
  );
}
