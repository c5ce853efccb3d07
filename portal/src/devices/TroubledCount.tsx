import type { ReactElement } from 'react';
import { useAnswer } from '../shell/administration.ts';
import { MenuCount } from '../shell/MenuCount.tsx';

export function TroubledCount(): ReactElement {
  const { data } = useAnswer<{ count: number }>('/api/entity/DeviceEntity/troubled', undefined, 60_000);
  return <MenuCount count={data?.count ?? 0} what="in trouble" />;
}
