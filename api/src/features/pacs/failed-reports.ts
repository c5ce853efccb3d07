import { PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import type { Store } from '../../data/store.ts';

/** The studies, at any site, whose signed report failed to reach a PACS that the site still has. */
export async function failedInPacs(caller: Store, only: { studyId?: { $in: string[] } } = {}): Promise<Set<string>> {
  const store = caller.elevated();
  const siteId = { $in: store.valuesOf(Site, 'id', { scpIpAddress: { $ne: null } }) };
  const failed = await store.list(PacsTransfer, {
    where: { ...only, siteId, current: true, status: 'FAILED', content: 'REPORT' },
    fields: ['studyId'],
  });
  return new Set(failed.map(({ studyId }) => studyId));
}
