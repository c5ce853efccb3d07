import { KEPT_CHECK, type Viewer } from '@chordae/domain/audit.ts';
import { Audit } from '@chordae/domain/entities/platform.ts';
import { Patient } from '@chordae/domain/entities/studies.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { checkChain } from './check-chain.ts';

const PATH = '/api/entity/AuditEntity';
const BATCH = 2000;

/** Whoever saw a duplicate that has since been merged into the patient saw the same person. */
async function withDuplicates(store: Store, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const where = { mergedIntoId: { $in: ids }, deletedAt: { $ne: null } };
  return [...ids, ...(await withDuplicates(store, await store.elevated().ids(Patient, { where })))];
}

async function viewersOf(store: Store, patientKey: string): Promise<Viewer[]> {
  const patientId = { $in: await withDuplicates(store, [patientKey]) };
  const viewers = new Map<string, Viewer>();
  for (let after = '', more = true; more;) {
    const entries = await store.list(Audit, {
      where: { patientId, actorName: { $ne: null }, id: { $gt: after } },
      fields: ['created', 'userId', 'actorName', 'eventType'],
      orderBy: { id: 'asc' },
      limit: BATCH,
    });
    for (const { id, created, userId, actorName, eventType } of entries) {
      const name = actorName as string;
      const { first = created, events = {} } = viewers.get(userId ?? name) ?? {};
      events[eventType] = (events[eventType] ?? 0) + 1;
      viewers.set(userId ?? name, { id: userId ?? name, userId, name, first, last: created, events });
      after = id;
    }
    more = entries.length === BATCH;
  }
  return [...viewers.values()].toSorted((a, b) => b.last.localeCompare(a.last));
}

export const audit: Feature = {
  routes: [
    route({
      method: 'GET',
      path: `${PATH}/viewers/:patientId`,
      access: 'superAdmin',
      documented: { summary: 'Who has seen this patient: each person once, the latest first' },
      handle: async ({ store, params }) => ({ data: await viewersOf(store, params.patientId) }),
    }),
    route({
      method: 'GET',
      path: `${PATH}/chain`,
      access: 'superAdmin',
      query: Type.Object({
        after: Type.Integer({ minimum: 0, default: 0 }),
        kept: Type.Optional(Type.String({ pattern: KEPT_CHECK.source })),
      }),
      documented: { summary: 'Check the next 10,000 entries of the hash chain' },
      handle: ({ platform: { system, config }, query }) => checkChain(system, config, query.after, query.kept),
    }),
  ],
};
