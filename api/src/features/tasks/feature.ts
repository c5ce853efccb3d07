import { Task } from '@chordae/domain/entities/tasks.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';

const HOUR_MS = 60 * 60_000;

export const tasks: Feature = {
  lead: ({ system, log }) =>
    repeat('Forgetting old tasks', HOUR_MS, log, async () => {
      const created = { $lt: new Date(Date.now() - 24 * HOUR_MS).toISOString() };
      for (const id of await system.ids(Task, { where: { created, status: { $ne: 'RUNNING' } } }))
        await system.remove(Task, id);
    }).stop,
};
