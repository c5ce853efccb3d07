import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { OUT_OF_REACH, type StorageStatus } from '@chordae/domain/archive.ts';
import { openStored, readSource, type StoredSource } from '../../adapters/dicom/file-source.ts';
import type { Original } from '../../adapters/orthanc/originals.ts';
import type { Stores } from '../../platform/feature.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { datastoreAccess } from '../health-imaging/datastore.ts';

// These take a file that the caller has already been allowed to read.
interface AllowedFile {
  id: string;
}

/** Before anything of a list is sent, so that it is refused whole and not broken off. */
export function refuseArchived(files: { status: StorageStatus }[]): void {
  const away = files.find(({ status }) => status !== 'AVAILABLE');
  if (away) throw conflict(away.status, OUT_OF_REACH[away.status]!);
}

async function locate(platform: Stores, file: Row<typeof StudyFile>): Promise<StoredSource> {
  refuseArchived([file]);
  const { store, storeKey, ahiDatastoreId, ahiImageSetId } = file;
  if (store !== 'HEALTH_IMAGING') return { orthanc: platform.config, storeKey };
  return { datastore: await datastoreAccess(platform, ahiDatastoreId!), imageSetId: ahiImageSetId!, storeKey };
}

export async function sourceOf(platform: Stores, file: AllowedFile): Promise<StoredSource> {
  return locate(platform, await platform.system.get(StudyFile, file.id));
}

export async function streamOriginal(platform: Stores, file: AllowedFile): Promise<Original> {
  const row = await platform.system.get(StudyFile, file.id);
  return row.store === 'DISK' ? storedFiles(platform).open(row.storeKey) : openStored(await locate(platform, row));
}

export async function readOriginal(platform: Stores, file: AllowedFile): Promise<Buffer> {
  const row = await platform.system.get(StudyFile, file.id);
  return row.store === 'DISK' ? storedFiles(platform).read(row.storeKey) : readSource(await locate(platform, row));
}
