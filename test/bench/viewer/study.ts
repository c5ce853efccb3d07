import { FRAME_SIZE_HEADER } from '@chordae/domain/playback/half-size.ts';
import { setTimeout as pause } from 'node:timers/promises';
import type { Clinic } from '../../support/clinic.ts';
import { addPhantom } from '../../support/browser/viewer.ts';

/** A study of loops of 60 frames at 50 a second, once the server has done all that it does on arrival. */
export async function addBenchStudy(clinic: Clinic, size: 'standard' | 'large', benchClips: number) {
  const study = await addPhantom(clinic, { size, protocol: { benchClips } });
  for (const { studyFileId } of study.clips.toReversed()) {
    const answer = () => clinic.doctor.api.send('GET', `/api/files/${studyFileId}/frames?size=half`);
    while ((await answer()).headers.get(FRAME_SIZE_HEADER) !== 'half') await pause(1000);
  }
  return study;
}
