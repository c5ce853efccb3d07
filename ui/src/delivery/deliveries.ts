import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Page } from '../client/api.ts';

export type DeliveryRecord = Presented<typeof Delivery>;

export const DELIVERIES = `/api/entity/${Delivery.name}`;

/** Every message of a study's report, newest first. */
export function useDeliveries(studyId: string): UseQueryResult<DeliveryRecord[]> {
  return useQuery({
    queryKey: ['study', studyId, Delivery.name],
    queryFn: async () => (await api.get<Page<DeliveryRecord>>(DELIVERIES, { studyId, pageSize: 1000 })).data,
  });
}

export function kindOf({ withdrawalReason, correction }: DeliveryRecord): string {
  return withdrawalReason ? 'Withdrawal' : correction ? 'Correction' : 'Report';
}
