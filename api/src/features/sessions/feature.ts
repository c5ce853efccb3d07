import { instantAt } from '@chordae/domain/dates.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Session } from '@chordae/domain/entities/sessions.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import { COUNTED_AS, countsOf, type SessionContext } from '@chordae/domain/sessions.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Feature } from '../../platform/feature.ts';
import { day } from '../../platform/http/parameters.ts';
import { route } from '../../platform/route.ts';
import { studyTypesBy } from '../sites/services.ts';
import { countsRoute } from './counts-export.ts';
import { sessionRules } from './session-rules.ts';
import { supervisorsOf } from './supervisors.ts';

const HOURS = { AM: ['00:00', '12:00'], PM: ['12:00', '24:00'], FULL_DAY: ['00:00', '24:00'] } as const;

async function startingCounts(
  store: Store,
  { siteId, sessionDate, sessionPeriod }: Row<typeof Session>,
  name: string,
): Promise<Pick<SessionContext, 'suggested' | 'onlyOwn'>> {
  if (!siteId) return { suggested: {}, onlyOwn: false };
  const { timeZone } = await store.get(Site, siteId);
  const [$gte, $lt] = HOURS[sessionPeriod].map((time) => instantAt(sessionDate, time, timeZone));
  const where = {
    siteId,
    studyDate: { $gte, $lt },
    studyType: { $in: keysOf(COUNTED_AS as Required<typeof COUNTED_AS>) },
  };
  const own = { ...where, $or: [{ sonographer: name }, { trainee: name }] };
  const onlyOwn = (await store.count(Study, own)) > 0;
  const groups = await store.tally<{ type: keyof typeof COUNTED_AS }>(Study, onlyOwn ? own : where, {
    type: 'studyType',
  });
  return { onlyOwn, suggested: Object.fromEntries(groups.map(({ type, count }) => [COUNTED_AS[type]?.[0], count])) };
}

export const sessions: Feature = {
  hooks: [sessionRules],
  routes: [
    countsRoute,
    route({
      method: 'GET',
      path: '/api/entity/SessionEntity/:id/context',
      access: 'user',
      query: Type.Object({ sessionDate: day }),
      documented: { summary: "The supervisors and tests to choose from, and the day's studies as a starting count" },
      async handle({ store, params, query }): Promise<SessionContext> {
        const session = await store.get(Session, params.id);
        const user = await store.elevated().get(User, session.userId);
        const sessionDate = query.sessionDate ?? session.sessionDate;
        return {
          isTrainee: user.trainee,
          supervisors: await supervisorsOf(store.elevated(), session),
          offered: countsOf(await studyTypesBy(store, user.id, session.siteId)),
          ...(await startingCounts(store, { ...session, sessionDate }, userName(user))),
        };
      },
    }),
  ],
};
