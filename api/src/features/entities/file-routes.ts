import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field, StoredFile } from '@chordae/domain/entities/model/field.ts';
import { typeProblem } from '@chordae/domain/entities/model/file-types.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import { fileTypeFromBuffer } from 'file-type';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { pathOf } from './writes.ts';

const MOST_FILES = 50;
const BYTES = 'application/octet-stream';
const ByHash = Type.Object({ hash: Type.String({ maxLength: 64 }), download: Type.Optional(Type.Boolean()) });

/** The calls of a field declared with `files`. A field that holds one file of a special kind has routes of its own. */
export function fileRoutes(entity: Entity, name: string, field: Field): Route[] {
  const at = { path: `${pathOf(entity)}/:id/${name}` as '/:id', access: 'user' } as const;
  const change = (caller: Store, id: string, edit: (files: StoredFile[]) => StoredFile[]): Promise<object> =>
    caller.transaction(async (store) => {
      const row = await store.get(entity, id, { action: 'update', lock: true });
      return store.present(
        entity,
        await store.elevated().update(entity, id, { [name]: edit(row[name] as StoredFile[]) }),
      );
    });
  return [
    route({
      ...at,
      method: 'PUT',
      query: Type.Object({ fileName: Type.String({ minLength: 1, maxLength: 255 }) }),
      documented: { summary: 'Add the file that is the body', bodyType: BYTES },
      async handle({ store, params, query: { fileName }, upload, platform }) {
        await store.get(entity, params.id, { action: 'update' });
        const content = await upload();
        const contentType = (await fileTypeFromBuffer(content))?.mime ?? BYTES;
        const problem = typeProblem({ name: '', type: contentType }, field.file?.accept ?? []);
        if (problem) throw invalidField(name, problem);
        const hash = await storedFiles(platform).write(content);
        return change(store, params.id, (files) => {
          if (files.length >= MOST_FILES) throw invalidField(name, `This field holds at most ${MOST_FILES} files.`);
          return [...files.filter((file) => file.hash !== hash), { fileName, contentType, hash }];
        });
      },
    }),
    route({
      ...at,
      method: 'GET',
      query: ByHash,
      documented: { summary: 'Read one of the files', answerType: BYTES },
      async handle({ store, params, query, ctx, platform }) {
        const file = ((await store.get(entity, params.id))[name] as StoredFile[]).find(
          ({ hash }) => hash === query.hash,
        );
        if (!file) throw notFound('The file');
        ctx.attachment(file.fileName, { type: query.download ? 'attachment' : 'inline' });
        ctx.type = file.contentType;
        return storedFiles(platform).read(file.hash);
      },
    }),
    route({
      ...at,
      method: 'DELETE',
      query: ByHash,
      documented: { summary: 'Take one of the files away' },
      async handle({ store, params, query }) {
        await change(store, params.id, (files) => files.filter(({ hash }) => hash !== query.hash));
      },
    }),
  ];
}
