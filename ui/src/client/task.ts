import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import { ApiError, isRefusal } from '@chordae/domain/errors.ts';
import { useMutation } from '@tanstack/react-query';
import { delay } from 'es-toolkit/promise';
import { useEffect, useRef, useState } from 'react';
import { api, explain } from './api.ts';
import { toastBackground, toastError, toastSuccess } from '../feedback/toast.ts';

const POLL_MS = 300;

/** Resolves with a task's result, and waits through a restart of the server. */
export async function followTask<Result>(
  started: TaskOf<Result>,
  onProgress: (task: TaskOf<Result>) => void,
): Promise<Result> {
  let task = started;
  while (task.status === 'RUNNING') {
    onProgress(task);
    await delay(POLL_MS);
    try {
      task = await api.get<TaskOf<Result>>(`/api/entity/TaskEntity/${task.id}`);
    } catch (error) {
      if (isRefusal(error)) throw error;
    }
  }
  if (task.status === 'FAILED') throw new ApiError(422, 'TASK_FAILED', task.problem ?? '');
  return task.result as Result;
}

interface Options<Input, Result> {
  /** The call that answers with the task. */
  start: (input: Input) => Promise<TaskOf<Result>>;
  /** The toasts. `background` shows if the dialog is closed first; the other two show even then. */
  done: string | ((result: Result) => string);
  failed: string;
  background: string;
  onDone?: (result: Result) => void;
  /** Once it has ended either way, if the dialog is still open. */
  onEnded?: () => void;
}

export interface TaskRun<Input> {
  start: (input: Input) => void;
  isRunning: boolean;
  done: number;
  total: number;
}

export interface Following {
  follow: <Result>(started: Promise<TaskOf<Result>>) => Promise<Result>;
  progress: { done: number; total: number };
}

/** Follows a task for `<TaskProgress>`. The `background` toast shows if its dialog is closed first. */
export function useFollowing(background: string): Following {
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const unfinished = useRef<string>();
  useEffect(
    () => () => {
      if (unfinished.current) toastBackground(unfinished.current, 'You will be told when it has finished.');
    },
    [],
  );
  return {
    progress,
    async follow(started) {
      unfinished.current = background;
      try {
        return await followTask(await started, ({ done, total }) => setProgress({ done, total }));
      } finally {
        unfinished.current = undefined;
      }
    },
  };
}

/** Starts a task from a dialog, and says how it ended. */
export function useTask<Input = void, Result = unknown>(options: Options<Input, Result>): TaskRun<Input> {
  const { follow, progress } = useFollowing(options.background);
  const { mutate, isPending } = useMutation({
    mutationFn: (input: Input) => follow(options.start(input)),
    onSuccess(result) {
      toastSuccess('Success!', typeof options.done === 'string' ? options.done : options.done(result));
      options.onDone?.(result);
    },
    onError: (error) => toastError('Error!', `${options.failed} ${explain(error)}`),
  });
  return { start: (input) => mutate(input, { onSettled: options.onEnded }), isRunning: isPending, ...progress };
}
