import { HOLD_REASONS } from '@chordae/domain/arrivals/holds.ts';
import type { HeldCase, LikelyMatch } from '@chordae/domain/reconciliation.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { Grid, Modal, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { AsSent } from './AsSent.tsx';
import { ResolveForm } from './ResolveForm.tsx';

export function ResolveDialog({ held, onClose }: { held: HeldCase; onClose: () => void }): ReactElement {
  const matches = useQuery({
    queryKey: ['matches', held.id],
    queryFn: () => api.get<{ data: LikelyMatch[] }>(`/api/entity/ArrivalEntity/${held.id}/matches`),
    gcTime: 0,
  });
  return (
    <Modal opened title="Whose images are these?" size={880} onClose={onClose}>
      <Text size="xs" c="var(--caution)" mb="sm">
        {HOLD_REASONS[held.reason]}. {held.detail}
      </Text>
      <Grid gutter="lg">
        <Grid.Col span={{ base: 12, sm: 5 }}>
          <AsSent held={held} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 7 }}>
          <Loaded query={matches}>{({ data }) => <ResolveForm held={held} matches={data} onClose={onClose} />}</Loaded>
        </Grid.Col>
      </Grid>
    </Modal>
  );
}
