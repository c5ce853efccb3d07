import { StudyFile } from '@chordae/domain/entities/files.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { sum } from 'es-toolkit/math';
import Type from 'typebox';
import { threadsFor } from '../../adapters/threads.ts';
import { route } from '../../platform/route.ts';
import { checkMasks, describeMasks, Masks } from './mask-input.ts';
import { ensurePrepared, factsOf } from './prepared.ts';

const LONGEST_MINUTES = 5;

/** One at a time, and apart from the decoding that readers wait for. */
export const videoEncoder = threadsFor<typeof import('./video-thread.ts')>(
  new URL('./video-thread.ts', import.meta.url),
  {
    count: 1,
    limitMs: 10 * 60_000,
  },
);

export const videoRoute = route({
  method: 'POST',
  path: '/api/files/:id/video',
  access: 'user',
  body: Type.Object({
    masks: Masks,
    approved: Type.Boolean(),
  }),
  async handle({ store, params, body: { masks, approved }, ctx, platform }) {
    const file = await store.get(StudyFile, params.id, { action: 'download' });
    const image = factsOf(file);
    if (image.frameCount < 2) throw invalidField('id', 'A still cannot be exported as a video.');
    if (sum(image.frameDurationsMs) > LONGEST_MINUTES * 60_000) {
      throw invalidField('id', `A loop of more than ${LONGEST_MINUTES} minutes cannot be exported.`);
    }
    checkMasks(masks, image);
    if (!approved) throw invalidField('approved', 'Check the masked loop and approve it first.');

    const video = await videoEncoder.run('encodeVideo', { folder: await ensurePrepared(platform, file), image, masks });
    const eventDetail = `Teaching video. Approved masks: ${describeMasks(masks)}`;
    await store.audit({ eventType: 'EXPORT', eventDetail, about: { entity: StudyFile, row: file } });
    ctx.attachment('loop.mp4');
    ctx.body = Buffer.from(video);
  },
});
