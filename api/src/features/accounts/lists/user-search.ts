import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { User } from '@chordae/domain/entities/users.ts';
import Type from 'typebox';
import { route, type Route } from '../../../platform/route.ts';
import { orderOf } from '../../entities/order.ts';
import { readPage } from '../../entities/page.ts';
import { pageOf, pagingParameters } from '../../entities/paging.ts';
import { ConditionGroups } from '../../entities/record-schemas.ts';
import { whereOf } from '../../entities/selector.ts';

const Sort = Type.Object({ path: Type.String({ maxLength: 200 }), descending: Type.Optional(Type.Boolean()) });

export const userSearchRoute: Route = route({
  method: 'POST',
  path: '/api/account/users',
  access: 'user',
  body: Type.Object({
    PaginationOptions: Type.Object(
      { PageNo: pagingParameters.pageNo, PageSize: pagingParameters.pageSize },
      { default: {} },
    ),
    SearchConditions: Type.Optional(ConditionGroups),
    SortConditions: Type.Array(Sort, { maxItems: 5, default: [] }),
  }),
  async handle({ store, body: { PaginationOptions, SearchConditions, SortConditions } }) {
    const where = whereOf(store, User, { conditions: SearchConditions });
    const orderBy = await orderOf(store, User, SortConditions, where);
    const page = pageOf(PaginationOptions.PageNo, PaginationOptions.PageSize ?? 10);
    const { rows, totalCount } = await readPage(store, User, { where, orderBy, ...page });
    return { users: rows.map((row) => store.present<Entity>(User, row)), countUsers: totalCount };
  },
});
