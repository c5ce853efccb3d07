import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';

/** The hub refreshes these lists when a study changes, and a new recorder or due time changes none. */
export async function announce(done: string): Promise<void> {
  toastSuccess(done);
  await queryClient.invalidateQueries({ queryKey: ['studies'] });
}
