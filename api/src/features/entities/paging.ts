import Type, { type Static, type TSchema } from 'typebox';
import { route, type Call, type Route } from '../../platform/route.ts';

export const MAX_PAGE_SIZE = 1000;

/** The paging and ordering that every list call takes. Pages count from 1. */
export const pagingParameters = {
  pageNo: Type.Integer({ minimum: 1, maximum: 1_000_000, default: 1 }),
  pageSize: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_PAGE_SIZE })),
  descending: Type.Optional(Type.Boolean()),
};

export function pageOf(pageNo: number, pageSize: number): { limit: number; offset: number } {
  return { limit: pageSize, offset: (pageNo - 1) * pageSize };
}

/** A list that takes its filters in a GET's query or a POST's body. */
export function listRoutes<Filters extends TSchema>({
  query: schema,
  handle,
  ...list
}: Pick<Route, 'path' | 'access' | 'documented'> & {
  query: Filters;
  handle: (call: Call<unknown, Static<Filters>>) => unknown;
}): Route[] {
  return [
    route({ ...list, method: 'GET', query: schema, handle }),
    route({ ...list, method: 'POST', body: schema, handle: (call) => handle({ ...call, query: call.body }) }),
  ];
}
