import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { StudyFile } from '@chordae/domain/entities/files.ts';
import { STORAGE_STATUSES } from '@chordae/domain/archive.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

type FileRow = Row<typeof StudyFile>;

/** One DICOM file, or a whole series of slices. */
export interface Tile {
  id: string;
  label: string;
  /** The first of them, which stands for the rest. */
  file: FileRow;
  fileIds: string[];
  hasPicture: boolean;
}

function tileOf(files: FileRow[], index: number): Tile {
  const file = files[0]!;
  const hasPicture = file.image !== null && !file.problem && file.status === 'AVAILABLE';
  const frames = file.image?.frameCount ?? 1;
  const what = hasPicture
    ? files.length > 1
      ? `${files.length} slices`
      : frames > 1
        ? `${frames} frames`
        : 'Still'
    : file.fileType === 'DICOM_REPORT'
      ? 'Cart’s report'
      : file.status === 'AVAILABLE'
        ? (file.modality ?? 'File')
        : STORAGE_STATUSES[file.status];
  return {
    id: file.id,
    label: `${file.instanceId ?? index + 1} · ${what}`,
    file,
    fileIds: files.map(({ id }) => id),
    hasPicture,
  };
}

function tilesOf(all: FileRow[]): Tile[] {
  const groups = Map.groupBy(
    all.filter((file) => file.sopInstanceUid),
    (file) =>
      file.image?.slice && !file.problem
        ? [file.seriesInstanceUid, file.image.rows, file.image.columns].join()
        : file.id,
  );
  return [...groups.values()].map(tileOf).toSorted((a, b) => Number(b.hasPicture) - Number(a.hasPicture));
}

/** By instance number, those with a picture first. They stay as they were when the dialog opened. */
export function useTiles(studyId: string): UseQueryResult<Tile[]> {
  return useQuery({
    queryKey: ['tiles', studyId],
    queryFn: async () => tilesOf(await api.get<FileRow[]>(`/api/entity/StudyFileEntity/StudyFileByStudy/${studyId}`)),
    staleTime: Infinity,
    gcTime: 0,
  });
}
