import { lazy, type ComponentType } from 'react';

interface HeldKind {
  key: string;
  /** Its tab. */
  label: string;
  /** A list call that answers `totalCount`, for the tab and the menu. */
  listPath: string;
  /** Fills the page under the tabs. Its queries' keys begin with `'held'`, which the hub keeps fresh. */
  List: ComponentType;
}

/** What can wait for a person. Each kind's entity is declared with `held: true`. */
export const HELD_KINDS: HeldKind[] = [
  {
    key: 'images',
    label: 'Images',
    listPath: '/api/entity/ArrivalEntity/held_list',
    List: lazy(() => import('./HeldImages.tsx')),
  },
  {
    key: 'recordings',
    label: 'Recordings and PDFs',
    listPath: '/api/entity/UnmatchedFileEntity/unmatched_list',
    List: lazy(() => import('../recorders/UnmatchedFiles.tsx')),
  },
];
