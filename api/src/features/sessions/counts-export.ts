import { Session } from '@chordae/domain/entities/sessions.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { COUNT_FIELDS, SESSION_PERIODS, SESSION_TYPES } from '@chordae/domain/sessions.ts';
import { sumBy } from 'es-toolkit/math';
import Type from 'typebox';
import { day } from '../../platform/http/parameters.ts';
import { route, type Route } from '../../platform/route.ts';
import { userNames } from '../accounts/lists/user-names.ts';
import { answerCsv } from '../entities/csv.ts';

export const countsRoute: Route = route({
  method: 'GET',
  path: '/api/entity/SessionEntity/counts.csv',
  access: 'user',
  query: Type.Object({ userId: Type.Optional(Type.String()), from: day, to: day }),
  documented: { summary: 'The counts of the completed sessions that the caller may read', answerType: 'text/csv' },
  async handle({ store, query: { userId, from = '1000-01-01', to = '9999-12-31' }, ctx }) {
    const where = { allComplete: true, sessionDate: { $gte: from, $lte: to }, ...(userId && { userId }) };
    const sessions = await store.list(Session, { where, orderBy: { sessionDate: 'asc', sessionPeriod: 'asc' } });
    const sites = new Map((await store.list(Site, { fields: ['siteName'] })).map(({ id, siteName }) => [id, siteName]));
    const nameOf = await userNames(
      store,
      sessions.flatMap((session) => [session.userId, session.supervisorId]),
    );
    await store.audit({ eventType: 'EXPORT', eventDetail: 'Session counts as CSV' });
    const labels = COUNT_FIELDS.map((name) => Session.fields[name].label);
    return answerCsv(ctx, 'session-counts.csv', [
      [
        'Session Date',
        'User',
        'Site',
        'Session Type',
        'Session Period',
        ...labels,
        'Total',
        'Supervisor',
        'Reports Complete',
        'Notes',
      ],
      ...sessions.map((session) => [
        session.sessionDate,
        nameOf(session.userId),
        session.siteId ? sites.get(session.siteId) : 'Office',
        SESSION_TYPES[session.sessionType],
        SESSION_PERIODS[session.sessionPeriod],
        ...COUNT_FIELDS.map((name) => session[name]),
        sumBy(COUNT_FIELDS, (name) => session[name]),
        nameOf(session.supervisorId),
        session.reportsComplete ? 'Yes' : 'No',
        session.notes,
      ]),
    ]);
  },
});
