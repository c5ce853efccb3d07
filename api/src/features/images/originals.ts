import { StudyFile } from '@chordae/domain/entities/files.ts';
import { readSource, type StoredSource } from '../../adapters/dicom/file-source.ts';
import { fetchOriginal, type Original } from '../../adapters/orthanc/originals.ts';
import type { Platform } from '../../platform/feature.ts';
import { storedFiles } from '../documents/stored-files.ts';

// These take a file that the caller has already been allowed to read.
interface AllowedFile {
  id: string;
}

export async function sourceOf({ system, config }: Platform, file: AllowedFile): Promise<StoredSource> {
  return { orthanc: config, storeKey: (await system.get(StudyFile, file.id)).storeKey };
}

export async function streamOriginal(platform: Platform, file: AllowedFile): Promise<Original> {
  const { store, storeKey } = await platform.system.get(StudyFile, file.id);
  if (store !== 'DISK') return fetchOriginal(platform.config, storeKey);
  return storedFiles(platform).open(storeKey);
}

export async function readOriginal(platform: Platform, file: AllowedFile): Promise<Buffer> {
  const { store, storeKey } = await platform.system.get(StudyFile, file.id);
  return store === 'DISK' ? storedFiles(platform).read(storeKey) : readSource({ orthanc: platform.config, storeKey });
}
