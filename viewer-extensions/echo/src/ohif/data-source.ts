import { STUDY_PARAMETER } from '@chordae/ui/study/viewer-frame.ts';
import type { DisplaySet } from './types.ts';

/**
 * Opens the mode on our own id of a study, which may have no Study Instance UID or several. It loads nothing ahead:
 * a clip or a series becomes a display set when it is shown.
 */
export const studyDataSource = {
  initialize: (): void => undefined,
  getConfig: (): object => ({}),
  getStudyInstanceUIDs: ({ query }: { query: URLSearchParams }): string[] => query.getAll(STUDY_PARAMETER),
  // The reading screen has already asked whether the study exists, and says so itself when it does not.
  query: { studies: { search: async (study: object): Promise<object[]> => [study] } },
  retrieve: { series: { metadata: async (): Promise<object[]> => [] } },
  getImageIdsForDisplaySet: ({ imageIds }: DisplaySet): string[] => imageIds,
};
