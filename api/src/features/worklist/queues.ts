import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { QUEUES, type Queue } from '@chordae/domain/worklist/records.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { failedInPacs } from '../pacs/failed-reports.ts';
import type { Lookup } from './list-index/columns.ts';
import { listIndexOf } from './list-index/list-index.ts';
import { Rows } from './list-index/rows.ts';
import { inMinutes, type StudyIndex } from './list-index/study-index.ts';
import { scopeParameters, sitesInScope } from './list-parameters.ts';

/** Each queue's studies, at any site. */
export async function queuesOf(store: Store, studies: StudyIndex): Promise<Record<Queue, () => Rows>> {
  const [sites, notInPacs] = await Promise.all([
    store.list(Site, { fields: ['turnaroundHours'] }),
    failedInPacs(store),
  ]);
  const now = inMinutes(Date.now());
  const dueIfBefore = new Map(sites.map(({ id, turnaroundHours }) => [id, now - turnaroundHours * 60]));
  const among = (lookup: Lookup): Rows => new Rows(studies.ids.texts.length, lookup);
  const owed = (...kinds: string[]): Rows => among(studies.owed.lookup((kind) => kinds.includes(kind)));
  const me = `\n${userOf(store).id}`;
  return {
    mine: () => owed('REPORT', 'AMENDMENT').keep(studies.doctor.lookup((doctor) => doctor.endsWith(me))),
    unreported: () => owed('REPORT'),
    urgent: () => owed('REPORT', 'AMENDMENT').keep(studies.urgency.lookup((value) => value === 'URGENT')),
    overdue: () =>
      owed('REPORT').keepUnder(
        studies.arrivalMinute.values,
        studies.site.lookup((siteId) => dueIfBefore.get(siteId) ?? 0),
      ),
    failed: () =>
      among(studies.distribution.lookup((status) => status === 'FAILED')).add(
        [...notInPacs].flatMap((id) => studies.ids.find(id) ?? []),
      ),
    amend: () => owed('AMENDMENT'),
  };
}

export const queueCountsRoute: Route = route({
  method: 'GET',
  path: '/api/entity/StudyEntity/study_queues',
  access: 'user',
  documented: { summary: 'How many studies each queue holds' },
  query: Type.Object(scopeParameters),
  async handle({ store, query, platform }) {
    const { studies } = await listIndexOf(platform).fresh();
    const queues = await queuesOf(store, studies);
    const scope = sitesInScope(store, Study, studies.site, query);
    const countOf = (queue: Queue): number => queues[queue]().keep(scope).count;
    return Object.fromEntries(keysOf(QUEUES).map((queue) => [queue, countOf(queue)]));
  },
});
