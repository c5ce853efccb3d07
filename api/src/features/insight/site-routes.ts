import { todayIn } from '@chordae/domain/dates.ts';
import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { type SiteInsight } from '@chordae/domain/insight/figures.ts';
import { daysIn, lastPeriods, LONGEST_SPAN_DAYS } from '@chordae/domain/insight/periods.ts';
import { sum } from 'es-toolkit/math';
import Type, { type Static } from 'typebox';
import { day } from '../../platform/http/parameters.ts';
import { route, type Call, type Route } from '../../platform/route.ts';
import { answerCsv } from '../entities/csv.ts';
import { siteFigures } from './site-figures.ts';

const PATH = '/api/entity/SiteEntity/:id/insight';
const TYPES = keysOf(STUDY_TYPES);
const Query = Type.Object({ from: day, to: day, studyType: Type.Optional(Type.Enum(TYPES)) });

async function figuresFor({ store, params, query }: Call<{ id: string }, Static<typeof Query>>): Promise<SiteInsight> {
  const site = await store.get(Site, params.id);
  const today = todayIn(site.timeZone);
  const to = query.to && query.to < today ? query.to : today;
  const span = { from: query.from ?? lastPeriods(to, 12, 'week').from, to };
  if (span.from > to) throw invalidField('from', 'The first day must not be after the last, or in the future.');
  if (span.from < '1970') throw invalidField('from', 'Choose dates since 1970.');
  if (daysIn(span) > LONGEST_SPAN_DAYS) throw invalidField('from', 'Choose ten years or less.');
  return siteFigures(store, site, span, query.studyType);
}

const TABLES: Record<string, (insight: SiteInsight) => unknown[][]> = {
  volume: ({ periods }) => [
    ['From', 'To', ...Object.values(STUDY_TYPES), 'Total'],
    ...periods.map(({ from, to, volume }) => [
      from,
      to,
      ...TYPES.map((type) => volume[type] ?? 0),
      sum(Object.values(volume)),
    ]),
  ],
  backlog: ({ periods }) => [
    ['From', 'To', 'Unsigned at the end'],
    ...periods.map(({ from, to, backlog }) => [from, to, backlog]),
  ],
  waiting: ({ waiting }) => [
    ['Waiting over (hours)', 'Up to (hours)', 'Studies'],
    ...waiting.map(({ overHours, upToHours, count }) => [overHours, upToHours, count]),
  ],
  turnaround: ({ periods, targetHours }) => [
    ['From', 'To', 'Signed', 'Within target', 'Target (hours)', 'Median (hours)', '90th percentile (hours)'],
    ...periods.map((one) => [
      one.from,
      one.to,
      one.signed,
      one.withinTarget,
      targetHours,
      one.medianHours,
      one.p90Hours,
    ]),
  ],
};

export const siteRoutes: Route[] = [
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    query: Query,
    documented: { summary: "A site's volume, backlog and turnaround. By default the last 12 weeks" },
    handle: figuresFor,
  }),
  ...Object.entries(TABLES).map(([name, tableOf]) =>
    route({
      method: 'GET',
      path: `${PATH}/${name}.csv` as typeof PATH,
      access: 'user',
      query: Query,
      documented: { answerType: 'text/csv' },
      handle: async (call) => answerCsv(call.ctx, `${name}.csv`, tableOf(await figuresFor(call))),
    }),
  ),
];
