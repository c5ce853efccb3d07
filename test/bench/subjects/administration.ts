import { entityNamed } from '@chordae/domain/entities/all.ts';
import { sortPath } from '@chordae/domain/entities/model/relations.ts';
import { listedFields } from '@chordae/domain/entities/model/wording.ts';
import type { ApiClient } from '../../support/api-client.ts';
import { createClinic } from '../../support/clinic.ts';
import type { OwnInstallation } from '../../support/installation.ts';
import { addRows, GROWING, ROWS } from '../many-rows.ts';
import { residentMegabytes } from '../memory.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Administration lists at 100,000 rows each, and an export of 500,000';

const RUNS = 3;
const EXPORTED = 500_000;

/** The requests that an entity's list page makes, by kind. */
function requestsOf(name: string): Record<string, object[]> {
  const entity = entityNamed(name)!;
  const columns = listedFields(entity).map((path) => ({ path, field: entity.fields[path]! }));
  const sorts = columns
    .flatMap(({ path }) => sortPath(entity, path) ?? [])
    .flatMap((orderBy) => [true, false].map((descending) => ({ orderBy, descending })));
  const searches = ['birch1a', 'robin', 'nothing'].map((searchStr) => ({ searchStr }));
  const choosable = columns.filter(({ field }) => field.choices);
  return {
    'First page': [{}],
    'Last page': [{ pageNo: ROWS / 10 }],
    'Middle page': [0.5, 0.7].map((share) => ({ pageNo: (share * ROWS) / 10 })),
    'Sorted by a column': sorts.filter(({ orderBy }) => !orderBy.includes('.')),
    'Sorted by a linked name': sorts.filter(({ orderBy }) => orderBy.includes('.')),
    'Filtered by a column': choosable.map(({ path, field }) => ({
      conditions: [[{ path, value: Object.keys(field.choices!).slice(0, 1) }]],
    })),
    Searched: searches,
    'The total that follows the rows': [{}, ...searches].map((request) => ({
      ...request,
      pageSize: 1,
      uncounted: false,
    })),
  };
}

async function timeList(api: ApiClient, name: string, request: object) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await api.post(`/api/entity/${name}/list`, { pageSize: 10, titles: true, uncounted: true, ...request });
    times.push(performance.now() - start);
  }
  return median(times);
}

async function lists(api: ApiClient): Promise<Row[]> {
  const timed = [];
  for (const name of GROWING) {
    for (const [kind, requests] of Object.entries(requestsOf(name))) {
      for (const request of requests) {
        const which = `${name} ${Object.values(request)
          .filter((value) => typeof value === 'string')
          .join()}`.trim();
        timed.push({ kind, which, ms: await timeList(api, name, request) });
      }
    }
  }
  return [...Map.groupBy(timed, ({ kind }) => kind)].flatMap(([kind, all]) => {
    const [slowest] = all.toSorted((a, b) => b.ms - a.ms);
    const missed = all.filter(({ ms }) => ms >= 50).length;
    return [
      under(`${kind}, median of ${all.length} lists (${missed} miss)`, median(all.map(({ ms }) => ms)), 50),
      under(`${kind}, the slowest: ${slowest!.which}`, slowest!.ms, 50),
    ];
  });
}

async function exporting(api: ApiClient, { pidOf }: OwnInstallation): Promise<Row[]> {
  const memoryMb = () => residentMegabytes(pidOf('api'));
  const start = performance.now();
  const { body } = await fetch(`${api.url}/api/entity/MeasurementEntity/export`, {
    method: 'POST',
    headers: { ...api.headers, 'Content-Type': 'application/json' },
    body: '{}',
  });
  const peaks = [0, 0, 0, 0, 0];
  let rows = -1;
  for await (const chunk of body!) {
    rows += Buffer.from(chunk).toString('latin1').split('\n').length - 1;
    const fifth = Math.min(4, Math.floor((5 * rows) / EXPORTED));
    peaks[fifth] = Math.max(peaks[fifth]!, memoryMb());
  }
  if (rows !== EXPORTED) throw new Error(`The export has ${rows} rows`);
  const [early = 0, late = 0] = [peaks[1], peaks[4]];
  return [
    under('Export of 500,000 measurements', performance.now() - start, 60_000),
    {
      measure: 'Server’s memory in its last fifth, against its second',
      unit: 'MB',
      ours: late,
      target: `within 10% of ${Math.round(early)} MB`,
      met: late <= early * 1.1,
    },
  ];
}

export async function measure(installation: OwnInstallation): Promise<Row[]> {
  const { admin, site } = await createClinic({}, installation);
  for (const name of GROWING) await addRows(installation, name, site.id);
  const rows = await lists(admin);
  await addRows(installation, 'MeasurementEntity', site.id, ROWS + 1, EXPORTED);
  return [...rows, ...(await exporting(admin, installation))];
}
