import type { ConnectionOptions } from 'mysql2';

export interface DatabaseAddress extends ConnectionOptions {
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
  /** In place of the host and port. */
  socketPath?: string;
  ssl?: { verifyIdentity: true };
}

/** Reads `mysql://user:password@host:port/database`, which may end in `?socket=<path>` or `?tls=1`. */
export function databaseAddress(databaseUrl: string): DatabaseAddress {
  const { hostname, port, username, password, pathname, searchParams } = new URL(databaseUrl);
  const socketPath = searchParams.get('socket');
  return {
    host: hostname.replaceAll(/[[\]]/g, ''),
    port: Number(port || 3306),
    user: decodeURIComponent(username),
    password: decodeURIComponent(password),
    database: decodeURIComponent(pathname.slice(1)),
    ...(socketPath && { socketPath }),
    ...(searchParams.get('tls') === '1' && { ssl: { verifyIdentity: true } }),
  };
}

export const socketUrl = (socket: string, database = 'chordae'): string =>
  `mysql://root@localhost/${database}?${new URLSearchParams({ socket }).toString()}`;
