import { instantAt } from '@chordae/domain/dates.ts';
import type { StudyType } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { turnaroundOf, type SiteInsight, type Took } from '@chordae/domain/insight/figures.ts';
import { grainOf, periodsOf, type Span } from '@chordae/domain/insight/periods.ts';
import { HOUR_MS } from '@chordae/domain/time.ts';
import { sum } from 'es-toolkit/math';
import type { Store } from '../../data/store.ts';

/** Multiples of the target, by which the wait is banded. */
const WAITS = [1, 2, 4];
const SECONDS_BEFORE_1970 = 62_167_219_200;

/** SQL for how many of these instants, in rising order, a column has reached. It is -1 for null. */
function reached(column: keyof Row<typeof Study>, instants: number[]): string {
  return `interval(to_seconds(${column}), ${instants.map((ms) => Math.floor(ms / 1000) + SECONDS_BEFORE_1970).join(', ')})`;
}

const TOOK = 'timestampdiff(second, created, firstSignedAt)';
/** As it is shown: to a tenth under ten hours. Rounding keeps the order, so the percentiles do not move. */
const HOURS = `round(${TOOK} / 3600, if(${TOOK} < 36000, 1, 0)) + 0e0`;

/** The database counts from its indexes, so no study is loaded. */
export async function siteFigures(
  store: Store,
  site: Row<typeof Site>,
  span: Span,
  studyType?: StudyType,
): Promise<SiteInsight> {
  const { turnaroundHours: targetHours, timeZone } = site;
  const periods = periodsOf(span);
  const [$gte, $lt] = [instantAt(span.from, '00:00', timeZone), instantAt(span.to, '00:00', timeZone, 1)];
  const ends = periods.map(({ to }) => Date.parse(instantAt(to, '00:00', timeZone, 1)));
  const limits = WAITS.map((times) => times * targetHours);
  const where = { siteId: site.id, comparisonOnly: false, ...(studyType && { studyType }) };
  const [volumes, stays, times, waits] = await Promise.all([
    store.tally<{ period: number; type: StudyType }>(
      Study,
      { ...where, studyDate: { $gte, $lt } },
      { period: reached('studyDate', ends), type: 'studyType' },
    ),
    store.tally<{ arrived: number; signed: number }>(
      Study,
      { ...where, $or: [{ firstSignedAt: null }, { firstSignedAt: { $gte } }] },
      { arrived: reached('created', ends), signed: reached('firstSignedAt', ends) },
    ),
    store.tally<Omit<Took, 'count'> & { period: number }>(
      Study,
      { ...where, firstSignedAt: { $gte, $lt } },
      { period: reached('firstSignedAt', ends), hours: HOURS, inTime: `${TOOK} <= ${targetHours * 3600}` },
    ),
    store.tally<{ band: number }>(
      Study,
      { ...where, firstSignedAt: null },
      {
        band: `${limits.length} - ${reached('created', limits.map((hours) => Date.now() - hours * HOUR_MS).toReversed())}`,
      },
    ),
  ]);
  const [volumesIn, timesIn] = [
    Map.groupBy(volumes, ({ period }) => period),
    Map.groupBy(times, ({ period }) => period),
  ];
  return {
    targetHours,
    grain: grainOf(span),
    turnaround: turnaroundOf(times),
    periods: periods.map((period, index) => ({
      ...period,
      ...turnaroundOf(timesIn.get(index) ?? []),
      volume: Object.fromEntries(volumesIn.get(index)?.map(({ type, count }) => [type, count]) ?? []),
      backlog: sum(
        stays.map(({ arrived, signed, count }) => (arrived <= index && (signed < 0 || signed > index) ? count : 0)),
      ),
    })),
    waiting: [0, ...limits].map((overHours, index) => ({
      overHours,
      upToHours: limits[index] ?? null,
      count: waits.find(({ band }) => band === index)?.count ?? 0,
    })),
  };
}
