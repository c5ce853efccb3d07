import { own } from '../access/rules.ts';
import { defineEntity, type Row } from './model/entity.ts';
import { choice, integer, managedJson, text } from './model/field.ts';

/** A job that a person started and is waiting for. */
export const Task = defineEntity({
  name: 'TaskEntity',
  table: 'tasks',
  label: 'Task',
  fields: {
    userId: text({ required: true, exact: true, maxLength: 36, names: 'UserEntity' }),
    kind: text({ required: true, exact: true, maxLength: 64 }),
    status: choice({ RUNNING: 'Running', DONE: 'Done', FAILED: 'Failed' }, { default: 'RUNNING' }),
    done: integer({ default: 0 }),
    /** 0 until it is known. */
    total: integer({ default: 0 }),
    result: managedJson<unknown>()(),
    /** Why it failed, in words for the person. */
    problem: text({ maxLength: 1000 }),
  },
  indexes: [['created']],
  unaudited: true,
  rights: { read: own('userId') },
});

export type TaskOf<Result> = Omit<Row<typeof Task>, 'result'> & { result: Result | null };
