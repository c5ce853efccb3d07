import { ApiError, isRefusal } from '@chordae/domain/errors.ts';
import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import { formatWithUnit } from '@chordae/domain/measurements/format.ts';
import type { MeasurementSheet, StoredReading } from '@chordae/domain/measurements/sheet.ts';
import { api } from '@chordae/ui/client/api.ts';
import { sheetKey, sheetPath } from '@chordae/ui/study/measurement-sheet.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { keptText, type Kept, type Typist } from '../../session/kept-text.ts';
import { applyEdit, type Edit, type Readings } from './edit.ts';
import { keptEdits, sortKept, type KeptEdits } from './kept-edits.ts';
import { adoptSheet } from './sheet-cache.ts';

const READINGS = '/api/entity/MeasurementEntity';
const RETRY_MS = 4000;

export interface Unsaved {
  /** Entered, and on their way to the server in this order. */
  queue: Edit[];
  /** What is being typed. It shows at once, and is sent when the field is left. */
  draft?: Edit;
  /** Why the queue is stuck. */
  failure?: unknown;
}

const isFinal = (error: unknown): boolean => isRefusal(error) && (error as ApiError).status !== 401;

const describeEdit = (edit: Edit): string =>
  CATALOGUE[edit.name].label + ('value' in edit ? ` ${formatWithUnit(edit.name, edit.value)}` : '');

/** One study's unsaved edits. It outlives the components, and keeps its queue in the browser, so that none is lost. */
export class Editor {
  readonly #studyId: string;
  readonly #listeners = new Set<() => void>();
  /** The server's id for each reading that was added here, by the id that it had until then. */
  readonly #savedIds = new Map<string, string>();
  readonly #sent = new WeakSet<Edit>();
  #unsaved: Unsaved = { queue: [] };
  #kept: Kept<KeptEdits> | undefined;
  #saving: Promise<boolean> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(studyId: string) {
    this.#studyId = studyId;
  }

  readonly unsaved = (): Unsaved => this.#unsaved;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** The readings with every entered edit, and without the draft. */
  entered(): Readings {
    return this.#unsaved.queue.reduce(applyEdit, this.#sheet());
  }

  /** Takes up what this user left unsaved when a page closed. The sheet must be loaded. */
  resume(typist: Typist): void {
    this.#kept = keptText(typist, this.#studyId, 'measurements');
    const left = this.#kept.read();
    if (!left || this.#unsaved.queue.length > 0) return;
    this.#kept.write(undefined);
    const { resumed = [], overtaken } = sortKept(left, this.#sheet());
    if (overtaken) {
      const edits = overtaken.map(describeEdit).join(', ');
      toastError('Not saved', `Your earlier change to ${edits} was not made, because it has been changed since.`);
    }
    void this.save(...resumed);
  }

  #sheet(): Readings {
    return queryClient.getQueryData<Readings>(sheetKey(this.#studyId)) ?? { readings: [], measurementStructure: {} };
  }

  setDraft(draft: Edit | undefined): void {
    this.#update({ draft });
  }

  /** Enters the draft and these edits. Answers whether the server has taken everything. */
  save(...edits: Edit[]): Promise<boolean> {
    const { queue, draft } = this.#unsaved;
    this.#update({ queue: [...queue, ...(draft ? [draft] : []), ...edits], draft: undefined });
    return this.#flush();
  }

  #flush(): Promise<boolean> {
    if (this.#unsaved.queue.length > 0) this.#saving ??= this.#drain();
    return this.#saving ?? Promise.resolve(true);
  }

  async #drain(): Promise<boolean> {
    clearTimeout(this.#retry);
    let allTaken = true;
    try {
      for (let edit = this.#unsaved.queue[0]; edit; edit = this.#unsaved.queue[0]) {
        if (!this.#sent.has(edit) && !(await this.#offer(edit))) allTaken = false;
        this.#sent.add(edit);
        adoptSheet(this.#studyId, await api.get<MeasurementSheet>(sheetPath(this.#studyId)));
        this.#update({ queue: this.#unsaved.queue.slice(1), failure: undefined });
      }
      return allTaken;
    } catch (failure) {
      // A refusal here is of the study itself, which is no longer this user's to read.
      this.#update(isFinal(failure) ? { queue: [] } : { failure });
      this.#retry = setTimeout(() => void this.#flush(), RETRY_MS);
      return false;
    } finally {
      this.#saving = undefined;
    }
  }

  async #offer(edit: Edit): Promise<boolean> {
    try {
      await this.#send(edit);
      return true;
    } catch (error) {
      if (!isFinal(error)) throw error;
      toastError('Update failed', error);
      return false;
    }
  }

  async #send(edit: Edit): Promise<unknown> {
    const { name, stage } = edit;
    const { unit } = CATALOGUE[name];
    if (edit.type === 'aggregate') {
      return api.put(`${sheetPath(this.#studyId)}/aggregation`, { name, stage, aggregation: edit.aggregation });
    }
    if (edit.type === 'add') {
      const { value, isPrimary } = edit;
      const reading = { studyId: this.#studyId, name, stage, value, unit, isPrimary };
      return this.#savedIds.set(edit.id, (await api.post<StoredReading>(READINGS, reading)).id);
    }
    const path = `${READINGS}/${this.#savedIds.get(edit.id) ?? edit.id}`;
    if (edit.type === 'remove') return api.delete(path);
    return api.put(path, edit.type === 'change' ? { value: edit.value, unit } : { isPrimary: true });
  }

  #update(changes: Partial<Unsaved>): void {
    const { queue = [] } = changes;
    if (queue.length > 0) {
      const edits = queue.map((edit) =>
        'id' in edit ? { ...edit, id: this.#savedIds.get(edit.id) ?? edit.id } : edit,
      );
      this.#kept?.write(keptEdits(edits, this.#sheet()));
    } else if (changes.queue && this.#unsaved.queue.length > 0) this.#kept?.write(undefined);
    this.#unsaved = { ...this.#unsaved, ...changes };
    for (const listener of this.#listeners) listener();
  }
}

const editors = new Map<string, Editor>();

export function editorFor(studyId: string): Editor {
  const editor = editors.get(studyId) ?? new Editor(studyId);
  editors.set(studyId, editor);
  return editor;
}

addEventListener('beforeunload', (event) => {
  const unsaved = [...editors.values()].map((editor) => editor.unsaved());
  if (unsaved.some(({ queue, draft }) => queue.length > 0 || draft)) event.preventDefault();
});
