import { Task } from '@chordae/domain/entities/tasks.ts';
import { DAY_MS, fromNow, HOUR_MS } from '@chordae/domain/time.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';

export const tasks: Feature = {
  lead: ({ system, log }) =>
    repeat('Forgetting old tasks', HOUR_MS, log, async () => {
      const created = { $lt: fromNow(-DAY_MS) };
      for (const id of await system.ids(Task, { where: { created, status: { $ne: 'RUNNING' } } }))
        await system.remove(Task, id);
    }).stop,
};
