import { StudyFile } from '@chordae/domain/entities/files.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { MAX_KEY_IMAGES } from '@chordae/domain/reports/working.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { captionRoutes } from './caption-routes.ts';
import { withStudyLocked } from './policy.ts';
import { refuseArchived } from '../images/originals.ts';

const PATH = '/api/entity/StudyEntity/:id/keyImages';

/** Puts back the signed key images, as an amendment is discarded. */
export async function restoreKeyImages(
  elevated: Store,
  studyId: string,
  signed: ReportDocument['keyImages'],
): Promise<void> {
  for (const { id } of await elevated.list(KeyImage, { where: { studyId } })) await elevated.remove(KeyImage, id);
  const files = await elevated.list(StudyFile, { where: { studyId }, fields: ['studyId'] });
  const stillHere = signed.filter(({ studyFileId }) => files.some(({ id }) => id === studyFileId));
  await elevated.createMany(
    KeyImage,
    stillHere.map((image) => ({ ...image, studyId })),
  );
}

export const keyImageRoutes: Route[] = [
  route({
    method: 'POST',
    path: PATH,
    access: 'user',
    body: Type.Object({ studyFileId: Type.String(), frame: Type.Integer({ minimum: 1 }) }),
    handle: ({ store: caller, params: { id: studyId }, body: { studyFileId, frame } }) =>
      withStudyLocked(caller, studyId, ['edit'], async (store) => {
        const file = await store.find(StudyFile, { id: studyFileId, studyId });
        if (!file?.image || file.problem)
          throw invalidField('studyFileId', 'A key image must be one of this study’s images.');
        refuseArchived([file]);
        if (frame > file.image.frameCount)
          throw invalidField('frame', `This image has ${file.image.frameCount} frames.`);
        const kept = await store.list(KeyImage, { where: { studyId } });
        const same = kept.find((image) => image.studyFileId === studyFileId && image.frame === frame);
        if (same) return same;
        if (kept.length >= MAX_KEY_IMAGES) {
          throw conflict('TOO_MANY_KEY_IMAGES', `A report takes ${MAX_KEY_IMAGES} key images. Remove one first.`);
        }
        return store.elevated().create(KeyImage, { studyId, studyFileId, frame });
      }),
  }),
  ...captionRoutes(KeyImage, PATH, 'imageId'),
];
