import { sum } from 'es-toolkit/math';
import type { ReactElement } from 'react';
import { MenuCount } from '../shell/MenuCount.tsx';
import { useHeldCounts } from './held-counts.ts';

export function HeldCount(): ReactElement {
  return <MenuCount count={sum(useHeldCounts())} what="waiting" />;
}
