import { createConnection, type Connection, type RowDataPacket } from 'mysql2/promise';
import { databaseAddress } from './address.ts';

/** The server ends a silent connection after this long, which frees the lock of a machine that has vanished. */
const SILENCE_SECONDS = 15;
const PING_MS = 3000;

export interface HeldLock extends AsyncDisposable {
  /** Resolves when the connection ends, and with it the lock. */
  lost: Promise<unknown>;
}

async function ask(connection: Connection, sql: string, values: unknown[] = []): Promise<unknown> {
  const [[row]] = await connection.query<RowDataPacket[]>({ sql, values, timeout: 2 * PING_MS });
  return row?.answer;
}

/** Waits for a lock that one process of an installation holds at a time. It ends with its holder, however that dies. */
export async function takeLock(databaseUrl: string, name: string, signal?: AbortSignal): Promise<HeldLock> {
  // The database may not exist yet.
  const { database, ...server } = databaseAddress(databaseUrl);
  const connection = await createConnection(server);
  const lost = Promise.withResolvers<unknown>();
  connection.on('error', lost.resolve).on('end', lost.resolve);
  try {
    await connection.query('set session wait_timeout = ?', [SILENCE_SECONDS]);
    while (!(await ask(connection, 'select get_lock(?, 1) as answer', [`${name} ${database}`.slice(0, 64)])))
      signal?.throwIfAborted();
  } catch (error) {
    connection.destroy();
    throw error;
  }
  const pinging = setInterval(() => void ask(connection, 'select 1').catch(lost.resolve), PING_MS);
  return {
    lost: lost.promise,
    [Symbol.asyncDispose]() {
      clearInterval(pinging);
      return Promise.resolve(connection.destroy());
    },
  };
}
