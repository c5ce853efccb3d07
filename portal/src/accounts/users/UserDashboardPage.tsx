import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import { DashboardTabs } from '../../shell/DashboardTabs.tsx';
import { AccessList } from '../../site-access/AccessList.tsx';
import { AccountList } from './AccountList.tsx';
import { AccountRequestList } from './AccountRequestList.tsx';
import { ACCOUNT_REQUEST_LIST } from './paths.ts';

const TABS = [
  { key: 'access', label: 'User Site Access', content: <AccessList /> },
  { key: 'accounts', label: 'User Accounts', content: <AccountList /> },
  { key: 'requests', label: 'Account Requests', waitingAt: ACCOUNT_REQUEST_LIST, content: <AccountRequestList /> },
];

export default function UserDashboardPage(): ReactElement {
  const [address, setAddress] = useSearchParams();
  return (
    <DashboardTabs tabs={TABS} chosen={address.get('tab')} onChoose={(tab) => setAddress({ tab }, { replace: true })} />
  );
}
