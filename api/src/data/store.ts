import { SYSTEM, type Actor } from '@chordae/domain/access/actor.ts';
import { reaches, reachOf, type Reach } from '@chordae/domain/access/rules.ts';
import type { ActionOf, Entity, NewRow, Presented, Row } from '@chordae/domain/entities/model/entity.ts';
import { Audit, Job } from '@chordae/domain/entities/platform.ts';
import { forbidden, notFound } from '@chordae/domain/errors.ts';
import type { JobDefinition, JobOptions } from '../platform/job.ts';
import { describeChange, exportEntries, writeAudit, type AuditEntry, type RecentViews } from './audit-trail.ts';
import { withoutDeleted } from './deleted.ts';
import { changedValues, cleanInput, newRow, refuseProtectedFields } from './input.ts';
import { hastenLane } from './job-claims.ts';
import type { Query, Where } from './query.ts';
import { ReferenceChecker } from './references.ts';
import { inView, present, within, withoutSecrets } from './scope.ts';
import { mayHold } from './search-key.ts';
import type { PagePerOwner, StoredRow, Tables, Values } from './tables.ts';
import { transact, type Transaction, type Write } from './transaction.ts';

/** What every store of one process shares. */
export interface StoreServices {
  tables: Tables;
  views: RecentViews;
  beforeWrite: (entity: Entity, changes: Values, before: StoredRow | undefined, store: Store) => Promise<void>;
  beforeRemove: (entity: Entity, before: StoredRow, store: Store) => Promise<void>;
  committed: (writes: Write[]) => void;
}

/**
 * The one path to data. It knows its actor, denies by default, puts the actor's scope into the SQL,
 * checks what a write points to, and audits in the same transaction. A row out of scope looks missing.
 */
export class Store {
  readonly actor: Actor;
  readonly #services: StoreServices;
  /** Whose rights apply: the actor's, or the system's once elevated. */
  readonly #authority: Actor;
  readonly #transaction: Transaction | undefined;
  #showsDeleted = false;

  constructor(services: StoreServices, actor: Actor, authority: Actor = actor, transaction?: Transaction) {
    this.#services = services;
    this.actor = actor;
    this.#authority = authority;
    this.#transaction = transaction;
  }

  /** For a workflow that has authorised its own steps: no rights are asked, deleted rows show, and the audit still names the actor. */
  elevated(): Store {
    return new Store(this.#services, this.actor, SYSTEM, this.#transaction);
  }

  /** Shows a super admin the deleted rows too, since the audit trail goes on naming them. */
  withDeleted(): Store {
    const store = new Store(this.#services, this.actor, this.#authority, this.#transaction);
    store.#showsDeleted = this.actor.kind === 'user' && this.actor.superAdmin;
    return store;
  }

  /** All or nothing. The work runs again after a deadlock, so it must have no effects outside the database. */
  async transaction<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
    if (this.#transaction) return work(this);
    const { result, writes } = await transact(this.#services.tables.em, (transaction) =>
      work(new Store(this.#services, this.actor, this.#authority, transaction)),
    );
    this.#services.committed(writes);
    return result;
  }

  list<E extends Entity, Key extends keyof Row<E> & string>(
    entity: E,
    query: Query<NoInfer<E>> & { fields: readonly Key[] },
  ): Promise<Pick<Row<E>, Key | 'id'>[]>;
  list<E extends Entity>(entity: E, query?: Query<NoInfer<E>>): Promise<Row<E>[]>;
  async list(entity: Entity, query: Query<Entity> & { fields?: readonly string[] } = {}): Promise<Values[]> {
    const owners = ['siteId', 'studyId', 'patientId'].filter((name) => name in entity.fields);
    const fields = query.fields && [...new Set([...query.fields, ...owners])];
    const where = this.#scoped(entity, query.where);
    const rows = await this.#tables.select(entity, { ...query, fields, where });
    await this.#services.views.record(this.#tables, this.#authority, entity, rows);
    return rows.map((row) => this.#reveal(entity, row));
  }

  count<E extends Entity>(entity: E, where?: Where<NoInfer<E>>): Promise<number> {
    return this.#tables.count(entity, this.#scoped(entity, where));
  }

  /** The database's guess at all the table's rows, in or out of scope: only for choosing how to read it. */
  roughSize(entity: Entity): Promise<number> {
    return this.#tables.roughSize(entity);
  }

  /** How many matching rows share each combination of these SQL expressions' values. No user's text may be in one. */
  tally<Group, E extends Entity = Entity>(
    entity: E,
    where: Where<NoInfer<E>>,
    by: Record<keyof Group, string>,
  ): Promise<(Group & { count: number })[]> {
    return this.#tables.tally(entity, this.#scoped(entity, where), by) as Promise<(Group & { count: number })[]>;
  }

  /** Which rows match. Nothing of them is shown, so it is not audited as a view. */
  async ids<E extends Entity>(entity: E, query: Query<NoInfer<E>>): Promise<string[]> {
    const rows = await this.#tables.select(entity, { ...query, fields: [], where: this.#scoped(entity, query.where) });
    return rows.map(({ id }) => id);
  }

  /** Rows of a large entity that may hold the word, in or out of scope: only for narrowing another query. */
  async candidates(entity: Entity, word: string, limit: number): Promise<string[]> {
    return (await this.#tables.select(entity, { where: mayHold(word), fields: [], limit })).map(({ id }) => id);
  }

  idsPerOwner(entity: Entity, ownerField: string, query: PagePerOwner, most: number): Promise<string[]> {
    return this.#tables.idsPerOwner(entity, ownerField, { ...query, where: this.#scoped(entity, query.where) }, most);
  }

  /** One field of the matching rows that the actor may read, as the list of another condition's `$in` or `$nin`. */
  valuesOf<E extends Entity>(entity: E, field: keyof Row<E> & string, where?: Where<NoInfer<E>>): string[] {
    return this.#tables.subquery(entity, field, this.#scoped(entity, where)) as string[];
  }

  /** That the field points to a matching row. Unlike `valuesOf` it is asked row by row, so a page stops once it is full. */
  pointsTo(field: string, target: Entity, where: object): object {
    return this.#tables.pointsTo(field, target, this.#scoped(target, where));
  }

  /** Every matching row, newest first, a batch at a time. Patients' rows are audited as exported before they leave. */
  async *exported(entity: Entity, where: Where<Entity>, eventDetail: string): AsyncGenerator<Values[]> {
    await this.audit({ eventType: 'EXPORT', eventDetail });
    for (let rest = {}; ;) {
      const query = { where: this.#scoped(entity, { $and: [where, rest] }), orderBy: { id: 'desc' }, limit: 1000 };
      const rows = await this.#tables.select(entity, query);
      if (rows.length === 0) return;
      await writeAudit(this.#tables, this.actor, exportEntries(entity, rows, eventDetail));
      yield rows.map((row) => this.#reveal(entity, row));
      rest = { id: { $lt: rows.at(-1)?.id } };
    }
  }

  async find<E extends Entity>(
    entity: E,
    where: Where<NoInfer<E>>,
    query: Pick<Query<NoInfer<E>>, 'orderBy' | 'lock'> = {},
  ): Promise<Row<E> | undefined> {
    return (await this.list(entity, { ...query, where, limit: 1 }))[0];
  }

  /** Refuses with 404 outside the actor's scope, and with 403 where the actor may not take the action. */
  async get<E extends Entity>(
    entity: E,
    id: string,
    { action, lock }: { action?: ActionOf<NoInfer<E>>; lock?: boolean } = {},
  ): Promise<Row<E>> {
    const row = await this.find(entity, { id } as Where<E>, { lock });
    if (!row) throw notFound(entity.label);
    if (action) this.#demand(entity, action, row);
    return row;
  }

  may<E extends Entity>(entity: E, action: ActionOf<NoInfer<E>>, row: Partial<Row<NoInfer<E>>>): boolean {
    return reaches(this.#reach(entity, action), row);
  }

  /** A row as the API answers it: no secrets, and the actions that the actor may take. */
  present<E extends Entity>(entity: E, row: Row<NoInfer<E>>): Presented<E> {
    return present(this.actor, entity, row);
  }

  async create<E extends Entity>(entity: E, input: NewRow<NoInfer<E>>): Promise<Row<E>> {
    return (await this.createMany(entity, [input]))[0] as Row<E>;
  }

  async createMany<E extends Entity>(entity: E, inputs: NewRow<NoInfer<E>>[]): Promise<Row<E>[]> {
    if (this.#reach(entity, 'create').length === 0) throw forbidden();
    if (inputs.length === 0) return [];
    return this.transaction(async (store) => {
      const references = new ReferenceChecker(store.#tables, this.#authority);
      const rows: StoredRow[] = [];
      for (const input of inputs) {
        const values = cleanInput(entity, input, 'create');
        const blank = newRow(entity, await references.inheritedSite(entity, values));
        const changes = changedValues(blank, values);
        if (this.#authority !== SYSTEM)
          refuseProtectedFields(this.#authority, entity, { ...blank, ...changes }, changes, 'create');
        await references.check(entity, { ...blank, ...changes }, changes);
        this.#demand(entity, 'create', { ...blank, ...changes });
        await this.#services.beforeWrite(entity, values, undefined, store.elevated());
        rows.push({ ...blank, ...values, ...(entity.siteFrom && { siteId: blank.siteId }) });
      }
      await store.#tables.insert(entity, rows);
      await store.#wrote(entity, rows, 'CREATE', entity.label);
      return rows.map((row) => this.#reveal(entity, row) as Row<E>);
    });
  }

  /** Writes the given fields only. */
  update<E extends Entity>(entity: E, id: string, patch: Partial<Row<NoInfer<E>>>): Promise<Row<E>> {
    return this.transaction(async (store) => {
      const before = await store.#lockFor(entity, id, 'update');
      const changes = changedValues(before, cleanInput(entity, patch, 'update'));
      if (Object.keys(changes).length === 0) return this.#reveal(entity, before) as Row<E>;
      if (this.#authority !== SYSTEM) refuseProtectedFields(this.#authority, entity, before, changes, 'update');
      await new ReferenceChecker(store.#tables, this.#authority).check(entity, { ...before, ...changes }, changes);
      this.#demand(entity, 'update', { ...before, ...changes });
      await this.#services.beforeWrite(entity, changes, before, store.elevated());
      const modified = new Date().toISOString();
      const after = { ...before, ...changes, modified };
      await store.#tables.update(entity, id, { ...changes, modified });
      await store.#wrote(entity, [after], 'UPDATE', describeChange(entity, before, changes), Object.keys(changes));
      return this.#reveal(entity, after) as Row<E>;
    });
  }

  remove(entity: Entity, id: string): Promise<void> {
    return this.transaction(async (store) => {
      const row = await store.#lockFor(entity, id, 'delete');
      await this.#services.beforeRemove(entity, row, store.elevated());
      await store.#tables.delete(entity, id);
      await store.#wrote(entity, [row], 'DELETE', entity.label);
    });
  }

  /** For the demo clinic's history alone. */
  async backdate(entity: Entity, id: string, created: string): Promise<void> {
    if (this.actor !== SYSTEM) throw forbidden();
    await this.#lockFor(entity, id, 'update');
    await this.#tables.update(entity, id, { created });
  }

  /** The job runs once this transaction has committed, and never if it does not. */
  async enqueue<Payload>(
    job: JobDefinition<Payload>,
    payload: NoInfer<Payload>,
    options: JobOptions = {},
  ): Promise<void> {
    const runAt = new Date(Date.now() + (options.delayMs ?? 0)).toISOString();
    await this.elevated().create(Job, {
      kind: job.kind,
      payload,
      orderKey: options.orderKey,
      lane: options.lane,
      runAt,
    });
  }

  /** For when the party that a lane's jobs wait on is back. */
  hasten(lane: string): Promise<void> {
    return hastenLane(this.#tables, lane);
  }

  /** For events that are more than a read or a write: signing, exporting, delivering. */
  audit(entry: AuditEntry): Promise<void> {
    return writeAudit(this.#tables, this.actor, [entry]);
  }

  get #tables(): Tables {
    return this.#transaction?.tables ?? this.#services.tables;
  }

  #reach(entity: Entity, action: string): Reach {
    // Not even a workflow may rewrite the trail. A view is written through the entity that it shows.
    if ((entity === Audit || entity.view) && action !== 'read') return [];
    return reachOf(this.#authority, entity.rights[action]);
  }

  #scoped(entity: Entity, where: object = {}): object {
    const scoped = within(this.#reach(entity, 'read'), inView(entity, where));
    return this.#authority === SYSTEM || this.#showsDeleted ? scoped : withoutDeleted(this.#tables, entity, scoped);
  }

  #demand(entity: Entity, action: string, row: Values): void {
    if (!reaches(this.#reach(entity, action), row)) throw forbidden();
  }

  #reveal(entity: Entity, row: StoredRow): Values {
    return this.#authority === SYSTEM ? row : withoutSecrets(entity, row);
  }

  async #lockFor(entity: Entity, id: string, action: 'update' | 'delete'): Promise<StoredRow> {
    const [row] = await this.#tables.select(entity, { where: this.#scoped(entity, { id }), lock: true });
    if (!row) throw notFound(entity.label);
    this.#demand(entity, action, row);
    return row;
  }

  async #wrote(
    entity: Entity,
    rows: StoredRow[],
    eventType: AuditEntry['eventType'],
    eventDetail: string,
    changed?: string[],
  ): Promise<void> {
    for (const row of rows) this.#transaction?.writes.push({ entity, row, changed });
    if (entity.unaudited || changed?.every((name) => entity.fields[name]?.unaudited)) return;
    await writeAudit(
      this.#tables,
      this.actor,
      rows.map((row) => ({ eventType, eventDetail, about: { entity, row } })),
    );
  }
}
