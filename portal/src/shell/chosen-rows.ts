import { api, type Page, type Parameters } from '@chordae/ui/client/api.ts';
import type { Selection } from '@chordae/ui/tables/selection.ts';

const MOST_CHOSEN = 1000;

export interface Chosen {
  count: number;
  ids: () => Promise<string[]>;
  clear: () => void;
}

/** A selection of the list at that path. "Select all" reaches past the page, so its ids are asked for. */
export function chosenRows(selection: Selection, path: string, conditions: Parameters, many: string): Chosen {
  async function ids(): Promise<string[]> {
    if ('ids' in selection.chosen) return selection.chosen.ids;
    const all = await api.get<Page<{ id: string }>>(path, { ...conditions, pageSize: MOST_CHOSEN });
    if (all.totalCount > MOST_CHOSEN) throw new Error(`Narrow the list to ${MOST_CHOSEN} ${many} or fewer.`);
    return all.data.map(({ id }) => id).filter(selection.has);
  }
  return { count: selection.count, ids, clear: selection.clear };
}
