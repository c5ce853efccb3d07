import type { EcgStrip } from '@chordae/domain/entities/recorders.ts';
import type { KeyImage } from '@chordae/domain/entities/reports.ts';
import { notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Call, type Route } from '../../platform/route.ts';
import { withStudyLocked } from './policy.ts';

/** Captions or removes a picture of a report that is being edited. `path` has the study's `:id` and the picture's. */
export function captionRoutes(entity: typeof KeyImage | typeof EcgStrip, path: string, idName: string): Route[] {
  function changing(call: Call, work: (elevated: Store, id: string) => Promise<unknown>): Promise<unknown> {
    const [studyId, id] = [call.params.id!, call.params[idName]!];
    return withStudyLocked(call.store, studyId, ['edit'], async (store) => {
      if (!(await store.count(entity, { id, studyId }))) throw notFound(entity.label);
      return work(store.elevated(), id);
    });
  }
  const place = { path: `${path}/:${idName}`, access: 'user' } as const;
  return [
    route({
      method: 'PUT',
      ...place,
      body: Type.Object({ caption: Type.String() }),
      handle: (call) =>
        changing(call, (elevated, id) => elevated.update(entity, id, { caption: call.body.caption.trim() || null })),
    }),
    route({
      method: 'DELETE',
      ...place,
      handle: (call) => changing(call, (elevated, id) => elevated.remove(entity, id)),
    }),
  ];
}
