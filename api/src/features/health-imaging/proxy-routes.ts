// The caller only names what they want. Every address comes from our own rows, and only for a file that they may read.
import { StudyFile, StudyFileHeader } from '@chordae/domain/entities/files.ts';
import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import { ApiError, invalidField, notFound } from '@chordae/domain/errors.ts';
import { encodingOf, EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import Type from 'typebox';
import {
  dicomWebRoot,
  imageFrame,
  imageSetMetadata,
  searchImageSets,
  type DatastoreAccess,
} from '../../adapters/health-imaging.ts';
import type { Where } from '../../data/query.ts';
import { route, type Call, type Route } from '../../platform/route.ts';
import { FRAME_TYPES } from '../dicom-web/retrieve.ts';
import { decoder, resultOf } from '../images/decoder.ts';
import type { FileRow } from '../images/prepared.ts';
import { datastoreAccess } from './datastore.ts';

const Id = Type.String({ maxLength: 255 });
const FRAME_URL =
  /^(?<root>.+\/datastore\/(?<datastoreId>[^/]+)\/)(?<storeKey>studies\/[^?#]+)\/frames\/(?<frame>\d+)(\?imageSetId=\w+)?$/;

/** The caller's files in that data store. With none, it might as well not exist. */
async function filesIn(
  { store, platform }: Pick<Call, 'store' | 'platform'>,
  datastoreId: string,
  where: Where<typeof StudyFile>,
): Promise<{ arn: string; file: FileRow; files: FileRow[]; datastore: DatastoreAccess }> {
  const row = await platform.system.find(AhiDatastore, { datastoreId });
  const files = row ? await store.list(StudyFile, { where: { ...where, ahiDatastoreId: row.id } }) : [];
  if (!row || !files[0]) throw notFound('The image set');
  return { arn: row.arn, file: files[0], files, datastore: await datastoreAccess(platform, row.id) };
}

export const proxyRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/HealthImaging/SearchImageSetsByStudy',
    access: 'user',
    documented: { summary: 'HealthImaging’s summaries of a study’s image sets' },
    query: Type.Object({ datastoreId: Id, studyInstanceUid: Id }),
    async handle(call) {
      const { datastoreId, studyInstanceUid } = call.query;
      const { files, datastore } = await filesIn(call, datastoreId, { studyInstanceUid });
      const ours = new Set(files.map((file) => file.ahiImageSetId));
      return (await searchImageSets(datastore, studyInstanceUid)).filter(({ imageSetId }) => ours.has(imageSetId!));
    },
  }),
  route({
    method: 'GET',
    path: '/api/HealthImaging/GetImageSetMetadata',
    access: 'user',
    documented: { summary: 'HealthImaging’s metadata of an image set' },
    query: Type.Object({ datastoreId: Id, imageSetId: Id }),
    async handle(call) {
      const { datastoreId, imageSetId } = call.query;
      return imageSetMetadata((await filesIn(call, datastoreId, { ahiImageSetId: imageSetId })).datastore, imageSetId);
    },
  }),
  route({
    method: 'GET',
    path: '/api/HealthImaging/GetImageFrameProxy',
    access: 'reader',
    documented: {
      summary: 'One frame, named by its DICOMweb address in the site’s data store',
      answerType: 'application/octet-stream',
    },
    query: Type.Object({
      url: Type.String({ maxLength: 1000 }),
      transferSyntax: Type.String({ maxLength: 64, default: '*' }),
      arn: Type.Optional(Id),
    }),
    async handle(call) {
      const { ctx, query, platform } = call;
      const outside = invalidField('url', 'This is not the address of a frame in the site’s datastore.');
      const { root, datastoreId, storeKey, frame } = FRAME_URL.exec(query.url)?.groups ?? {};
      if (!datastoreId || !storeKey) throw outside;
      const ids = await platform.system.ids(StudyFile, { where: { storeKey } });
      const { arn, file, datastore } = await filesIn(call, datastoreId, { id: { $in: ids } });
      if (root !== dicomWebRoot(datastore)) throw outside;
      if ((query.arn ?? arn) !== arn) throw invalidField('arn', 'This is not the ARN of the site’s datastore.');
      const index = Number(frame) - 1;
      const frameId = (await platform.system.find(StudyFileHeader, { studyFileId: file.id }))?.ahiFrameIds?.[index];
      if (!frameId) throw notFound(`Frame ${frame}`);

      const [imageSetId, stored] = [file.ahiImageSetId!, file.transferSyntax!];
      if (['*', stored].includes(query.transferSyntax)) {
        ctx.body = Buffer.from(await imageFrame(datastore, imageSetId, frameId));
        ctx.type = FRAME_TYPES[encodingOf(stored)!] ?? 'application/octet-stream';
      } else if (query.transferSyntax === EXPLICIT_LITTLE_ENDIAN) {
        const source = { datastore, imageSetId, storeKey };
        ctx.body = Buffer.from(resultOf(await decoder.run('frameData', { source, frame: index, decompress: true })));
      } else {
        throw new ApiError(
          406,
          'NOT_ACCEPTABLE',
          `Ask for the transfer syntax *, ${stored} or ${EXPLICIT_LITTLE_ENDIAN}.`,
        );
      }
    },
  }),
];
