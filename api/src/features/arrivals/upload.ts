import { gatewaySites } from '@chordae/domain/access/actor.ts';
import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { forbidden } from '@chordae/domain/errors.ts';
import type { Sender } from '../../adapters/orthanc/changes.ts';
import { storeOriginal } from '../../adapters/orthanc/originals.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { demandRoom } from '../../platform/outage.ts';
import { hold } from './hold.ts';
import { inspector } from './inspector.ts';
import { routeSender, type SiteRow } from './routing.ts';
import { takeIn, type Outcome } from './take-in.ts';

/** A refused file is not kept: unlike a cart, its sender is there to be told. */
export type Upload =
  | { header: FileHeader; outcome: Outcome; isRepeat?: true }
  | { header?: FileHeader; refusal: string };

export async function siteForUploads(store: Store, siteId: string): Promise<SiteRow> {
  if (gatewaySites(store.actor).includes(siteId)) return store.elevated().get(Site, siteId);
  const site = await store.get(Site, siteId);
  if (!store.may(Study, 'update', { siteId })) throw forbidden('Uploading needs full access to the site.');
  return site;
}

interface Uploaded {
  site: SiteRow;
  path: string;
  /** Why the file is not the one that was announced, if it is not. */
  objection?: (header: FileHeader) => string | undefined;
  /** For a file that has none. */
  dob?: string;
  /** The cart from which a gateway had it. */
  sender?: Sender;
}

/** Takes in a DICOM file on this machine, for a site that `siteForUploads` has allowed. */
export async function uploadFile(
  { config }: Platform,
  store: Store,
  { site, path, objection, dob, sender }: Uploaded,
): Promise<Upload> {
  const inspection = await inspector.run('inspect', { path });
  if ('unreadable' in inspection) return { refusal: inspection.unreadable };
  const { header, fingerprint, md5 } = inspection;
  const refusal = objection?.(header);
  if (refusal) return { header, refusal };
  header.patient.dob ??= dob ?? null;
  const { sopInstanceUid } = header.file;
  const had = await store.count(StudyFile, {
    siteId: site.id,
    sopInstanceUid,
    fingerprint,
    status: 'AVAILABLE',
    studyId: { $in: store.valuesOf(Study, 'id', { deletedAt: null }) },
  });
  if (had) return { header, outcome: 'FILED', isRepeat: true };
  await demandRoom(config);
  const storeKey = await storeOriginal(config, { path, md5: md5!, sopInstanceUid });
  const [system, file] = [store.elevated(), { storeKey, inspection, sender }];
  const unlisted = sender && (await routeSender(system, sender)).refusal;
  if (unlisted) await hold(system, { ...file, siteId: site.id }, unlisted);
  return { header, outcome: unlisted ?? (await takeIn(system, { ...file, site })) };
}
