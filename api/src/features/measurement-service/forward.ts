import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import type { Peer } from '../../adapters/dimse/dcmtk.ts';
import { storeFiles } from '../../adapters/dimse/store.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineTask } from '../../platform/task.ts';
import { refuseArchived } from '../images/originals.ts';
import type { FileRow } from '../images/prepared.ts';
import { outgoingFiles } from '../downloads/outgoing-files.ts';
import { allowedPeer } from '../pacs/peer.ts';
import { serviceOf, type ServiceRow } from './service.ts';

export async function peerOf(
  platform: Platform,
  { name, host, port, aETitle }: ServiceRow,
  callingAETitle: string,
): Promise<Peer> {
  if (!host) throw conflict('NO_SERVICE', `${name} has no DICOM address.`);
  return allowedPeer(platform, { host, port: port!, calledAETitle: aETitle!, callingAETitle });
}

export async function imagesToForward(store: Store, studyId: string): Promise<FileRow[]> {
  const files = await store.list(StudyFile, { where: { studyId, fileType: 'DICOM_MEDIA' }, orderBy: { id: 'asc' } });
  if (files.length === 0) throw conflict('NO_IMAGES', 'This study has no images.');
  refuseArchived(files);
  return inAcquisitionOrder(files);
}

/** It calls as the site, whose title the service's report must then be sent to. */
export const forwardStudy = defineTask<{ studyId: string }, { fileCount: number }>({
  kind: 'forwardStudy',
  async run({ studyId }, { store, platform, progress, signal }) {
    const study = await store.get(Study, studyId);
    if (study.deletedAt) throw conflict('DELETED', 'The study has been deleted.');
    const { site, service } = await serviceOf(store, study.siteId);
    const peer = await peerOf(platform, service, site.aETitle);
    const files = await outgoingFiles(platform, await imagesToForward(store, studyId));
    const eventDetail = `${files.length} images to ${service.name} by C-STORE`;
    await store.audit({ eventType: 'EXPORT', eventDetail, about: { entity: Study, row: study } });
    let done = 0;
    const results = await storeFiles(peer, files, {
      signal,
      onProgress: ({ length }) => progress((done += length), files.length),
    });
    const refusals = results.flatMap(({ refusal }) => refusal ?? []);
    if (refusals.length > 0)
      throw conflict(
        'REFUSED',
        `${service.name} refused ${refusals.length} of ${files.length} images: ${refusals[0]}.`,
      );
    return { fileCount: files.length };
  },
});
