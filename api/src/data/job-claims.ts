import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import type { Tables } from './tables.ts';
import { transact } from './transaction.ts';

const NEXT_DUE = `
  select id from jobs job
  where status = 'WAITING' and runAt <= utc_timestamp(3) and kind in (?) and (lane is null or lane not in (?))
    and not exists (
      select 1 from jobs earlier
      where earlier.orderKey = job.orderKey and earlier.id < job.id and earlier.status = 'WAITING')
  order by runAt limit 1
  for update skip locked`;

/** Takes the next due job until `leaseEnd`. If its worker dies, it falls due again then. */
export async function claimJob(
  { em }: Tables,
  kinds: string[],
  fullLanes: string[],
  leaseEnd: string,
): Promise<Row<typeof Job> | undefined> {
  const { result } = await transact(em, async ({ tables }) => {
    const [due] = await tables.em.execute<{ id: string }[]>(NEXT_DUE, [kinds, ['', ...fullLanes]]);
    if (!due) return undefined;
    const [job] = (await tables.select(Job, { where: { id: due.id } })) as [Row<typeof Job>];
    const claim = { runAt: leaseEnd, running: true, attempts: job.attempts + 1 };
    await tables.update(Job, job.id, claim);
    return { ...job, ...claim };
  });
  return result;
}

/** Ends the delays of a lane's waiting jobs. */
export async function hastenLane({ em }: Tables, lane: string): Promise<void> {
  const delayed = "lane = ? and status = 'WAITING' and not running and runAt > utc_timestamp(3)";
  await em.execute(`update jobs set runAt = utc_timestamp(3) where ${delayed}`, [lane]);
}
