import { StudyFile } from '@chordae/domain/entities/files.ts';
import { FRAME_SIZE_HEADER } from '@chordae/domain/playback/half-size.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { Context } from 'koa';
import { readFile } from 'node:fs/promises';
import Type from 'typebox';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import { answerFile } from '../../platform/http/answer-file.ts';
import { route } from '../../platform/route.ts';
import { answerOutgoing } from '../downloads/outgoing-files.ts';
import { answerDocument } from '../study-documents/answer.ts';
import { refuseArchived } from './originals.ts';
import { HALF_SIZE_FRAMES, PREPARED } from './prepared-folder.ts';
import { preparedKeyOf, preparedPart, readExactFrame, type FileRow } from './prepared.ts';

// Every answer keeps the default of `no-store`: browsers on plain HTTP ignore sign-out's request to clear their cache.

const fileNameOf = (file: FileRow): string =>
  file.fileName ?? `${(file.sopInstanceUid ?? file.id).replaceAll(/[^\w.-]/g, '_')}.dcm`;

export function answerPicture(ctx: Context, picture: Buffer): void {
  ctx.type = picture[0] === 0xff ? 'image/jpeg' : 'image/png';
  ctx.body = picture;
}

export const fileRoutes = [
  route({
    method: 'GET',
    path: '/api/entity/StudyFileEntity/StudyFileByStudy/:studyId',
    access: 'user',
    documented: { summary: 'Every file of a study, by instance number' },
    async handle({ store, params: { studyId } }) {
      await store.get(Study, studyId);
      const files = await store.list(StudyFile, { where: { studyId }, orderBy: { instanceId: 'asc', id: 'asc' } });
      return files.map((file) => store.present(StudyFile, file));
    },
  }),
  route({
    method: 'GET',
    path: '/api/files/metadata/:id',
    access: 'reader',
    async handle({ store, params }) {
      const file = await store.get(StudyFile, params.id);
      const contentType = file.contentType ?? 'application/dicom';
      return { id: file.id, fileName: fileNameOf(file), contentType, fileType: file.fileType };
    },
  }),
  route({
    method: 'GET',
    path: '/api/files/:id',
    access: 'reader',
    query: Type.Object({ frame: Type.Optional(Type.Integer({ minimum: 1 })), download: Type.Optional(Type.Boolean()) }),
    async handle({ store, params, query, ctx, platform }) {
      const file = await store.get(StudyFile, params.id);
      if (query.frame) return answerPicture(ctx, await readExactFrame(platform, file, query.frame));
      refuseArchived([file]);
      // A document that is read in ranges is audited as a view.
      if (file.store !== 'DISK' || !ctx.get('Range'))
        await store.audit({
          eventType: 'EXPORT',
          eventDetail: 'Original file',
          about: { entity: StudyFile, row: file },
        });
      ctx.attachment(fileNameOf(file), { type: query.download ? 'attachment' : 'inline' });
      await (file.store === 'DISK' ? answerDocument(platform, ctx, file.id) : answerOutgoing(platform, ctx, file));
    },
  }),
  route({
    method: 'GET',
    path: '/api/files/:id/thumbnail',
    access: 'reader',
    async handle({ store, params, ctx, platform }) {
      const file = await store.get(StudyFile, params.id);
      answerPicture(ctx, await readFile(await preparedPart(platform, file, PREPARED.thumbnail)));
    },
  }),
  route({
    method: 'GET',
    path: '/api/files/:id/frames',
    access: 'reader',
    query: Type.Object({ size: Type.Optional(Type.Enum(['full', 'half'])) }),
    async handle({ store, params, query, ctx, platform }) {
      const file = await store.get(StudyFile, params.id);
      const half =
        query.size === 'half' && (await fileStore(platform).fetch(`${preparedKeyOf(file)}/${HALF_SIZE_FRAMES}`));
      const frames = half || (await preparedPart(platform, file, PREPARED.frames));
      ctx.set(FRAME_SIZE_HEADER, half ? 'half' : 'full');
      ctx.type = 'application/octet-stream';
      await answerFile(ctx, frames);
    },
  }),
];
