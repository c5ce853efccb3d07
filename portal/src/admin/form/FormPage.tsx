import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { pickersOf } from '@chordae/domain/entities/model/relations.ts';
import { entityHeading } from '@chordae/domain/entities/model/wording.ts';
import { notFound } from '@chordae/domain/errors.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { AdminPage } from '../AdminPage.tsx';
import { listQuery } from '../records.ts';
import { EntityForm } from './EntityForm.tsx';
import type { Loaded, Mode } from './use-record-form.ts';

const VERBS: Record<Mode, string> = { create: 'Create', edit: 'Edit', view: 'View' };

async function load(entity: Entity, id: string): Promise<Loaded> {
  const pickers = pickersOf(entity).map(({ relation }) => relation);
  const [own, ...lists] = await Promise.all([
    queryClient.fetchQuery(listQuery(entity, { ids: [id], derived: true })),
    ...pickers.map(({ target, field }) =>
      queryClient.fetchQuery(listQuery(target, { conditions: [[{ path: field, value: id }]] })),
    ),
  ]);
  const [record] = own.data;
  if (!record) throw notFound(entity.label);
  return {
    record,
    titles: Object.assign({}, own.titles, ...lists.map(({ titles }) => titles)),
    lists: Object.fromEntries(pickers.map(({ name }, index) => [name, lists[index]?.data ?? []])),
  };
}

export function FormPage({ entity, mode, id }: { entity: Entity; mode: Mode; id?: string }): ReactElement {
  // Read afresh for each visit, and never again under the hands of someone typing.
  const { data, error, refetch } = useQuery({
    queryKey: ['admin', 'form', entity.name, mode, id],
    queryFn: () => (id ? load(entity, id) : { titles: {}, lists: {} }),
    gcTime: 0,
    staleTime: mode === 'view' ? 0 : 'static',
  });
  const heading = entityHeading(entity);
  const waiting = error ? (
    <ErrorState title={`Error Loading ${heading}`} error={error} onRetry={refetch} />
  ) : (
    <LoadingState />
  );
  return (
    <AdminPage title={`${VERBS[mode]} ${heading}`}>
      {data ? <EntityForm entity={entity} mode={mode} {...data} /> : waiting}
    </AdminPage>
  );
}
