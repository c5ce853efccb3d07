import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { setImmediate } from 'node:timers/promises';
import type { Where } from '../../../data/query.ts';
import type { Store } from '../../../data/store.ts';
import type { StoredRow } from '../../../data/tables.ts';
import type { Commit, Platform } from '../../../platform/feature.ts';
import { PATIENT_FIELDS, PatientIndex } from './patient-index.ts';
import { STUDY_FIELDS, StudyIndex } from './study-index.ts';

/** Small enough that other requests get their turn while the index is first read. */
const BATCH = 5000;
/** Covers the news of a commit that is still on its way, or was lost with its process. `modified` precedes the commit. */
const LONGEST_COMMIT_MS = 10_000;

interface Copy {
  entity: Entity;
  fields: readonly string[];
  index: { put(row: { id: string }): void; drop(id: string): void; settle(): void };
  /** What is known to have been committed since the rows were last read. */
  written: Set<string>;
  /** The `modified` of the rows that the last reading took in, most of which the next one meets again. */
  taken: Map<string, unknown>;
}

/**
 * A copy in memory of the few columns that the two lists filter, search and sort by. SQL must visit every matching row
 * to count them or to reach a deep page, and that takes too long at some hundred thousand. The copy only chooses ids:
 * the rows themselves are read through the caller's store.
 */
export class ListIndex {
  readonly patients = new PatientIndex();
  readonly studies = new StudyIndex(this.patients);
  readonly #copies: Copy[] = [
    { entity: Patient, fields: PATIENT_FIELDS, index: this.patients, written: new Set(), taken: new Map() },
    { entity: Study, fields: STUDY_FIELDS, index: this.studies, written: new Set(), taken: new Map() },
  ];
  readonly #system: Store;
  #readAt: number | undefined;
  #reading: Promise<unknown> = Promise.resolve();
  #waiting: Promise<this> | undefined;

  constructor(system: Store) {
    this.#system = system;
  }

  note(commits: Commit[]): void {
    for (const { entity, id } of commits) this.#copies.find((copy) => copy.entity === entity)?.written.add(id);
  }

  /** Resolves once it holds all that was committed before this call. Callers that wait together share one reading. */
  fresh(): Promise<this> {
    this.#waiting ??= this.#reading.then(async () => {
      this.#waiting = undefined;
      const started = Date.now();
      for (const copy of this.#copies) await (this.#readAt ? this.#catchUp(copy, this.#readAt) : this.#readAll(copy));
      this.#readAt = started;
      return this;
    });
    this.#reading = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  async #readAll({ entity, fields, index }: Copy): Promise<void> {
    const read = (after: string): Promise<StoredRow[]> => {
      const where: Where<Entity> = { id: { $gt: after } };
      return this.#system.list(entity, { where, fields, orderBy: { id: 'asc' }, limit: BATCH }) as Promise<StoredRow[]>;
    };
    async function take(rows: StoredRow[]): Promise<void> {
      // Lets the next query leave, so that the database answers it meanwhile.
      await setImmediate();
      for (const row of rows) index.put(row);
      index.settle();
    }
    for (let rows = await read(''); rows.length > 0;) [rows] = await Promise.all([read(rows.at(-1)!.id), take(rows)]);
  }

  async #catchUp(copy: Copy, readAt: number): Promise<void> {
    const { entity, fields, index, written } = copy;
    const taken: Copy['taken'] = new Map();
    const unread = new Set(written);
    written.clear();
    const read = async (where: Where<Entity>): Promise<void> => {
      for (const row of (await this.#system.list(entity, { where, fields: [...fields, 'modified'] })) as StoredRow[]) {
        if (unread.delete(row.id) || copy.taken.get(row.id) !== row.modified) index.put(row);
        taken.set(row.id, row.modified);
      }
    };
    try {
      await read({ modified: { $gte: new Date(readAt - LONGEST_COMMIT_MS).toISOString() } });
      if (unread.size > 0) await read({ id: { $in: [...unread] } });
    } catch (error) {
      for (const id of unread) written.add(id);
      throw error;
    }
    for (const id of unread) index.drop(id);
    copy.taken = taken;
  }
}

const indexes = new WeakMap<Platform, ListIndex>();

export function listIndexOf(platform: Platform): ListIndex {
  if (!indexes.has(platform)) indexes.set(platform, new ListIndex(platform.system));
  return indexes.get(platform) as ListIndex;
}

export const forgetListIndex = (platform: Platform): void => void indexes.delete(platform);
