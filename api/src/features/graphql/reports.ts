import { GraphQLID } from 'graphql';
import type { Values } from '../../data/tables.ts';
import { callRoute } from '../entities/writes.ts';
import { Json, needed, type Context, type Resolved } from './types.ts';

const PATH = '/api/entity/StudyEntity/:id/report';
/** About how many it takes to put a report together. */
const QUERIES = 12;

function call({ caller, reader }: Context, method: 'GET' | 'POST', id: string, body?: Values): Promise<unknown> {
  reader.budget.query(QUERIES);
  return callRoute(caller, method, PATH, { id, body });
}

const studyId = { type: needed(GraphQLID) };

export const workingReport: Resolved<{ studyId: string }> = {
  type: needed(Json),
  description: 'A study’s working version, the automatic draft included',
  args: { studyId },
  resolve: (_root, args, context) => call(context, 'GET', args.studyId),
};

export const saveWorkingReport: Resolved<{ studyId: string; report: Values }> = {
  type: needed(Json),
  description: 'Saves what workingReport answered as a new version. With reportStatus CONFIRMED it signs',
  args: { studyId, report: { type: needed(Json) } },
  resolve(_root, args, context) {
    context.reader.forget();
    return call(context, 'POST', args.studyId, args.report);
  },
};
