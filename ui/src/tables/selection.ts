import { useState } from 'react';

/** Either these rows, or every row of the list but these. */
type Chosen = { ids: string[] } | { excludedIds: string[] };

export interface Selection {
  chosen: Chosen;
  count: number;
  totalCount: number;
  has: (id: string) => boolean;
  set: (ids: string[], isSelected: boolean) => void;
  selectAll: () => void;
  clear: () => void;
}

interface Marks {
  list: string;
  /** With it, the marked rows are the ones left out. */
  all: boolean;
  marked: ReadonlySet<string>;
}

/** Rows selected across a list's pages. A change of `conditions` (its search and filters) selects nothing again. */
export function useSelection(conditions: unknown, totalCount: number): Selection {
  const none: Marks = { list: JSON.stringify(conditions) ?? '', all: false, marked: new Set() };
  const [kept, keep] = useState(none);
  if (kept.list !== none.list) keep(none);
  const { all, marked } = kept;
  return {
    chosen: all ? { excludedIds: [...marked] } : { ids: [...marked] },
    count: all ? Math.max(0, totalCount - marked.size) : marked.size,
    totalCount,
    has: (id) => marked.has(id) !== all,
    set(ids, isSelected) {
      const changed = isSelected === all ? [...marked].filter((id) => !ids.includes(id)) : [...marked, ...ids];
      keep({ ...kept, marked: new Set(changed) });
    },
    selectAll: () => keep({ ...none, all: true }),
    clear: () => keep(none),
  };
}
