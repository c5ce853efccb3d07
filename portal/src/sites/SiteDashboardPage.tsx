import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router';
import { DashboardTabs } from '../shell/DashboardTabs.tsx';
import { REQUEST_LIST } from '../accounts/users/paths.ts';
import { SiteList } from './SiteList.tsx';
import { SiteRequestList } from '../site-access/SiteRequestList.tsx';

const TABS = [
  { key: 'sites', label: 'Sites', content: <SiteList /> },
  { key: 'requests', label: 'Site Requests', waitingAt: REQUEST_LIST, content: <SiteRequestList /> },
];

export default function SiteDashboardPage(): ReactElement {
  const navigate = useNavigate();
  return (
    <DashboardTabs
      tabs={TABS}
      chosen={useParams()['*']}
      onChoose={(key) => void navigate(`/sitedashboard/${key}`, { replace: true })}
    />
  );
}
