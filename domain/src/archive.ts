export const STORAGE_STATUSES = { AVAILABLE: 'Available', ARCHIVED: 'Archived', RESTORING: 'Restoring' };
export type StorageStatus = keyof typeof STORAGE_STATUSES;

/** Why an image cannot be read for now. */
export const OUT_OF_REACH: Record<StorageStatus, string | null> = {
  AVAILABLE: null,
  ARCHIVED: 'This image is archived. Restore the study to see it.',
  RESTORING: 'Image is still restoring',
};

/** A restored study stays this long before the site's rule takes it again. */
export const RESTORED_DAYS = 30;

/** How many DICOM images each store holds. */
export type ImageCounts = Record<'ORTHANC' | 'ARCHIVE' | 'HEALTH_IMAGING', number>;

/** Where a study's images are. */
export interface StudyStorage {
  counts: ImageCounts;
  /** The data store that holds those in HealthImaging, and the Study Instance UIDs that they have there. */
  healthImaging: { datastoreId: string; studyInstanceUids: string[] } | null;
  /** Images are on their way to or from HealthImaging. */
  isMoving: boolean;
  /** Why it cannot be archived now. */
  staysBecause: string | null;
}

export interface SiteStorage {
  counts: ImageCounts;
  /** The latest studies whose images could not be moved. */
  problems: { studyId: string; problem: string }[];
}

export interface ImageSetSummary {
  imageSetId: string;
  version?: number;
  isPrimary?: boolean;
  DICOMTags?: { DICOMSeriesInstanceUID?: string; DICOMSeriesModality?: string };
}
