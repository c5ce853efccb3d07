import { Process } from '@chordae/domain/entities/processes.ts';
import { createConnection, type Connection } from 'mysql2';
import { databaseAddress } from '../../api/src/data/address.ts';

/** A dump is each table's head, followed by its rows. Every value is the server's own text for it. */
export type DumpLine = { table: string; create: string; columns: string[] } | (string | null)[];

const BATCH_CHARACTERS = 1_000_000;

/** A connection below the entities, since a backup may be of an older release's tables. */
export class Session implements Disposable {
  readonly #connection: Connection;

  constructor(databaseUrl: string) {
    const address = databaseAddress(databaseUrl);
    this.#connection = createConnection({ ...address, charset: 'utf8mb4', dateStrings: true, jsonStrings: true });
    // The statement under way, or the next one, is told.
    this.#connection.on('error', () => {});
  }

  async ask<Row>(sql: string, values: unknown[] = []): Promise<Row[]> {
    return (await this.#connection.promise().query(sql, values))[0] as Row[];
  }

  stream<Row>(sql: string, values: unknown[] = [], rowsAsArray = false): AsyncIterable<Row> {
    return this.#connection.query({ sql, values, rowsAsArray }).stream({ highWaterMark: 100 });
  }

  /** From here on this session sees the database as it is now, while others go on writing. */
  async freeze(): Promise<void> {
    await this.ask('set session transaction isolation level repeatable read');
    await this.ask('set session net_write_timeout = 3600');
    await this.ask('start transaction with consistent snapshot, read only');
  }

  async tables(): Promise<string[]> {
    return (await this.ask<object>('show tables')).flatMap((row) => Object.values(row) as string[]);
  }

  async migrations(): Promise<string[]> {
    return (await this.ask<{ name: string }>('select name from mikro_orm_migrations')).map(({ name }) => name);
  }

  [Symbol.dispose](): void {
    this.#connection.destroy();
  }
}

export async function* dump(session: Session): AsyncGenerator<DumpLine> {
  for (const table of await session.tables()) {
    const [shown] = await session.ask<{ 'Create Table': string }>('show create table ??', [table]);
    const declared = await session.ask<{ Field: string; Extra: string }>('show columns from ??', [table]);
    const columns = declared.filter(({ Extra }) => !/VIRTUAL|STORED/.test(Extra)).map(({ Field }) => Field);
    yield { table, create: shown!['Create Table'], columns };
    // No process of today runs where this is restored.
    if (table === Process.table) continue;
    const asText = columns.map(() => 'concat(??)').join(', ');
    yield* session.stream<DumpLine>(`select ${asText} from ?? order by id`, [...columns, table], true);
  }
}

export async function load(session: Session, lines: AsyncIterable<DumpLine>): Promise<void> {
  await session.ask('set session foreign_key_checks = 0');
  let head = { table: '', columns: [] as string[] };
  const batch = { rows: [] as DumpLine[], characters: 0 };
  async function insert(): Promise<void> {
    batch.characters = 0;
    if (batch.rows.length === 0) return;
    await session.ask('insert into ?? (??) values ?', [head.table, head.columns, batch.rows.splice(0)]);
  }
  for await (const line of lines) {
    if (Array.isArray(line)) {
      batch.rows.push(line);
      for (const value of line) batch.characters += value?.length ?? 0;
      if (batch.characters > BATCH_CHARACTERS) await insert();
    } else {
      await insert();
      await session.ask(line.create);
      head = line;
    }
  }
  await insert();
}
