import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import type { ImageFacts } from '@chordae/domain/images/image-facts.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { OUT_OF_REACH } from '@chordae/domain/archive.ts';
import Type from 'typebox';
import { route } from '../../platform/route.ts';
import type { FileRow } from './prepared.ts';

function toClip(file: FileRow, image: ImageFacts): Clip {
  return {
    studyFileId: file.id,
    studyInstanceUid: file.studyInstanceUid ?? '',
    seriesInstanceUid: file.seriesInstanceUid ?? '',
    sopInstanceUid: file.sopInstanceUid ?? '',
    modality: file.modality ?? 'OT',
    seriesDescription: file.seriesDescription,
    thumbnail: `/api/files/${file.id}/thumbnail`,
    ...image,
    heartRate: file.heartRate,
    stress: { ...image.stress, ...file.stressLabel },
    problem: OUT_OF_REACH[file.status] ?? file.problem,
    ...(file.status !== 'AVAILABLE' && { archived: { studyId: file.studyId, status: file.status } }),
  };
}

const place = Type.Optional(Type.Union([Type.Integer({ minimum: 1, maximum: 999 }), Type.Null()]));
const name = Type.Optional(Type.Union([Type.String({ maxLength: 64 }), Type.Null()]));

export const clipRoutes = [
  route({
    method: 'GET',
    path: '/api/entity/StudyFileEntity/StudyDicomFileByStudy/:studyId',
    access: 'reader',
    async handle({ store, params: { studyId } }): Promise<Clip[]> {
      const files = await store.list(StudyFile, {
        where: { studyId, fileType: 'DICOM_MEDIA' },
        orderBy: { id: 'asc' },
      });
      // A study without images is not the same as one that is out of reach.
      if (files.length === 0) await store.get(Study, studyId);
      return inAcquisitionOrder(files).flatMap((file) => (file.image ? [toClip(file, file.image)] : []));
    },
  }),
  route({
    method: 'PUT',
    path: '/api/files/:id/stress',
    access: 'user',
    body: Type.Object({ stageNumber: place, stageName: name, viewNumber: place, viewName: name }),
    async handle({ store, params, body }): Promise<Clip> {
      const { id, image } = await store.get(StudyFile, params.id, { action: 'relabel' });
      if (!image) throw invalidField('id', 'Only an image has a stage and a view.');
      const stressLabel = {
        stageNumber: body.stageNumber ?? null,
        stageName: body.stageName?.trim() || null,
        viewNumber: body.viewNumber ?? null,
        viewName: body.viewName?.trim() || null,
      };
      return toClip(await store.elevated().update(StudyFile, id, { stressLabel }), image);
    },
  }),
];
