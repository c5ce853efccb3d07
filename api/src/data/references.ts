import { SYSTEM, type Actor } from '@chordae/domain/access/actor.ts';
import { reaches, reachOf } from '@chordae/domain/access/rules.ts';
import { entityNamed } from '@chordae/domain/entities/all.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import type { StoredRow, Tables, Values } from './tables.ts';

/** Checks the ids that a write points to. One checker serves a whole batch, and reads each target once. */
export class ReferenceChecker {
  readonly #tables: Tables;
  readonly #actor: Actor;
  readonly #targets = new Map<string, StoredRow | undefined>();

  constructor(tables: Tables, actor: Actor) {
    this.#tables = tables;
    this.#actor = actor;
  }

  /** The site that a new row takes from its parent, where its entity has one. */
  async inheritedSite(entity: Entity, values: Values): Promise<Values> {
    const parent = entity.siteFrom && (await this.#target(entity, entity.siteFrom, values[entity.siteFrom]));
    return parent ? { siteId: parent.siteId } : {};
  }

  /** Each written reference must be one that the actor can read, at the row's own site and in its own study. */
  async check(entity: Entity, row: Values, written: Values): Promise<void> {
    for (const [name, id] of Object.entries(written)) {
      if (id === null || entity.fields[name]?.kind !== 'reference' || entity.fields[name].checkedByHook) continue;
      const target = await this.#target(entity, name, id);
      for (const [owner, label] of [
        ['siteId', 'site'],
        ['studyId', 'study'],
      ] as const) {
        if (row[owner] && target[owner] && row[owner] !== target[owner]) {
          throw invalidField(name, `This record belongs to another ${label}`);
        }
      }
    }
  }

  async #target(entity: Entity, name: string, id: unknown): Promise<StoredRow> {
    const target = entityNamed(entity.fields[name]?.target ?? '') as Entity;
    const key = `${target.name} ${String(id)}`;
    if (!this.#targets.has(key)) this.#targets.set(key, (await this.#tables.select(target, { where: { id } }))[0]);
    const row = this.#targets.get(key);
    const isHidden = row?.deletedAt && this.#actor !== SYSTEM;
    if (row && !isHidden && reaches(reachOf(this.#actor, target.rights.read), row)) return row;
    const message = `${target.label} was not found.`;
    throw new ApiError(404, 'NOT_FOUND', message, [{ field: name, message }]);
  }
}
