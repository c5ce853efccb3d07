import { formatSize } from '@chordae/domain/sizes.ts';
import type { UploadLine } from '@chordae/domain/uploads.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { toastBackground, toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { useSetState } from '@mantine/hooks';
import { forEachAsync, sumBy, throttle } from 'es-toolkit';
import { useEffect, useRef } from 'react';
import { examine, type Chosen } from './selection.ts';
import { sendFile, type Connection } from './send.ts';

const AT_ONCE = { concurrency: 3 };

interface UploadState {
  examined: (Chosen | UploadLine)[];
  /** Null until an upload begins. */
  results: UploadLine[] | null;
  progress: { label: string; done: number; total: number; figures?: string } | null;
  isOffline: boolean;
}

export interface Upload extends UploadState {
  add: (files: File[]) => Promise<void>;
  start: (files: (Chosen & { dob?: string })[], aETitle: string) => Promise<void>;
  stop: () => void;
  clear: () => void;
}

const EMPTY: UploadState = { examined: [], results: null, progress: null, isOffline: false };

function announce(results: UploadLine[]): void {
  const count = (outcome: UploadLine['outcome']): number => results.filter((line) => line.outcome === outcome).length;
  const [refused, held] = [count('REFUSED'), count('HELD')];
  if (refused > 0 || count('SKIPPED') === results.length) {
    const [first] = results.filter(({ outcome }) => outcome === (refused ? 'REFUSED' : 'SKIPPED'));
    toastError(
      'Failed to upload files',
      `${refused || results.length} of ${results.length} were not taken. ${first?.name}: ${first?.message}`,
    );
  } else {
    const note =
      held > 0 ? `Waiting in Reconciliation: ${held}.` : 'A large study may need a few minutes for processing.';
    toastSuccess('Files uploaded successfully!', note, 6000);
  }
}

/** An upload goes on after its dialog has closed, for as long as the page is open. */
export function useUpload(): Upload {
  const [state, set] = useSetState(EMPTY);
  const running = useRef<{ controller: AbortController; isUpload: boolean }>();
  useEffect(
    () => () => {
      if (running.current?.isUpload)
        toastBackground(
          'Your upload is continuing in the background.',
          'Keep this page open until you are told that it has finished.',
        );
      else running.current?.controller.abort();
    },
    [],
  );

  async function run(
    isUpload: boolean,
    work: (connection: Connection, show: (change: Partial<UploadState>) => void) => Promise<Partial<UploadState>>,
  ): Promise<void> {
    const controller = new AbortController();
    running.current = { controller, isUpload };
    const show = throttle(set, 100);
    const outcome = await work({ signal: controller.signal, onOffline: (isOffline) => set({ isOffline }) }, show);
    show.cancel();
    running.current = undefined;
    set({ ...outcome, progress: null, isOffline: false });
  }

  const add: Upload['add'] = (files) =>
    run(false, async (connection, show) => {
      const found = new Map<File, Chosen | UploadLine>();
      const report = (): void =>
        show({ progress: { label: 'Reading the files…', done: found.size, total: files.length } });
      report();
      await forEachAsync(
        files,
        async (file) => {
          if (!connection.signal.aborted) found.set(file, await examine(connection, file));
          report();
        },
        AT_ONCE,
      );
      return connection.signal.aborted
        ? {}
        : { examined: [...state.examined, ...files.map((file) => found.get(file)!)] };
    });

  const start: Upload['start'] = (files, aETitle) =>
    run(true, async (connection, show) => {
      const results: UploadLine[] = [];
      const total = sumBy(files, ({ file }) => file.size);
      let done = 0;
      function onBytes(count: number): void {
        done += count;
        show({
          results: [...results],
          progress: { label: 'Uploading…', done, total, figures: `${formatSize(done)} of ${formatSize(total)}` },
        });
      }
      onBytes(0);
      const listening = new AbortController();
      addEventListener('beforeunload', (event) => event.preventDefault(), { signal: listening.signal });
      await forEachAsync(
        files,
        async (chosen) => {
          const onUnpacking = (task: { done: number; total: number }): void =>
            show({ progress: { label: `Taking in ${chosen.name}…`, done: task.done, total: task.total } });
          const lines = await sendFile(connection, { ...chosen, aETitle, onBytes, onUnpacking }).catch(
            (error: unknown): UploadLine[] => [
              connection.signal.aborted
                ? {
                    name: chosen.name,
                    outcome: 'SKIPPED',
                    message: 'The upload was stopped. Choose the file again to go on with it.',
                  }
                : { name: chosen.name, outcome: 'REFUSED', message: explain(error) },
            ],
          );
          results.push(...lines);
        },
        AT_ONCE,
      );
      listening.abort();
      if (!connection.signal.aborted) announce(results);
      return { results };
    });

  return { ...state, add, start, stop: () => running.current?.controller.abort(), clear: () => set(EMPTY) };
}
