import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Suspense, type ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import { DashboardTabs } from '../shell/DashboardTabs.tsx';
import { useHeldCounts } from './held-counts.ts';
import { HELD_KINDS } from './kinds.ts';

export default function ReconciliationPage(): ReactElement {
  const [address, setAddress] = useSearchParams();
  const counts = useHeldCounts();
  const tabs = HELD_KINDS.map(({ key, label, List }, index) => ({
    key,
    label: `${label} (${counts[index]})`,
    content: (
      <Suspense fallback={<LoadingState />}>
        <List />
      </Suspense>
    ),
  }));
  return <DashboardTabs tabs={tabs} chosen={address.get('kind')} onChoose={(kind) => setAddress({ kind })} />;
}
