import type { ReactElement } from 'react';
import { MenuCount } from '../shell/MenuCount.tsx';
import { useHeldCounts } from './held-counts.ts';

export function HeldCount(): ReactElement {
  return <MenuCount count={useHeldCounts().reduce((sum, each) => sum + each, 0)} what="waiting" />;
}
