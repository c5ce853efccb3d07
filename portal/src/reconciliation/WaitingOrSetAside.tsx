import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';

interface Props {
  dismissed: boolean;
  onChange: (dismissed: boolean) => void;
}

export function WaitingOrSetAside({ dismissed, onChange }: Props): ReactElement {
  return (
    <SegmentedControl
      data={['Waiting', 'Set aside']}
      value={dismissed ? 'Set aside' : 'Waiting'}
      onChange={(shown) => onChange(shown === 'Set aside')}
    />
  );
}
