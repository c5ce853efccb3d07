import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { isRoot } from '../programs.ts';
import { logFile } from './log-file.ts';
import type { PartDefinition } from './part.ts';

/** Linux allows 107 bytes. */
const LONGEST_SOCKET_PATH = 100;
const COMMON_OPTIONS = [
  // A starting server deletes every temporary table in this folder, so it cannot be the shared /tmp. The path is
  // relative to the database's folder, because MariaDB would split an absolute one at any colon.
  '--tmpdir=../mariadb-tmp',
  ...(isRoot ? ['--user=root'] : []),
];

/** The socket's folder is open to this user alone, and that is what guards the database. */
export function chooseSocket(runDir: string, cleanUp: AsyncDisposableStack): string {
  const beside = join(runDir, 'mariadb.sock');
  if (Buffer.byteLength(beside) <= LONGEST_SOCKET_PATH) return beside;
  const socket = join(mkdtempSync('/tmp/chordae-'), 'mariadb.sock');
  cleanUp.defer(() => rmSync(dirname(socket), { recursive: true, force: true }));
  return socket;
}

/** Built aside and then renamed, so that an interrupted first start leaves no half-made database. */
async function createDatabaseFiles(dataDir: string): Promise<void> {
  const unfinished = join(dataDir, 'mariadb-new');
  rmSync(unfinished, { recursive: true, force: true });
  const options = ['--auth-root-authentication-method=normal', '--skip-test-db', '--skip-name-resolve'];
  // The script mishandles spaces in an absolute path; mariadbd takes "./" to mean the working folder.
  await promisify(execFile)(
    'mariadb-install-db',
    ['--no-defaults', '--datadir=./mariadb-new', ...options, ...COMMON_OPTIONS],
    { cwd: dataDir },
  );
  renameSync(unfinished, join(dataDir, 'mariadb'));
}

/** A crash report quotes the statement and the rows in hand, on lines that have no time. Other lines quote values. */
export function withoutRows(line: string): string | undefined {
  return /^(\d{4}-\d\d-\d\d|\d{6}) +[\d:]+ (\d+ )?\[\w+\] (\[FATAL\] )?[^'"{[(]*/.exec(line)?.[0].trimEnd();
}

export function sendsGreeting(socket: string): Promise<boolean> {
  return new Promise((resolve) => {
    const connection = connect(socket);
    connection.on('error', () => resolve(false)).on('close', () => resolve(false));
    connection.on('data', () => {
      resolve(true);
      connection.destroy();
    });
  });
}

export async function mariadb(dataDir: string, socket: string): Promise<PartDefinition> {
  const folder = join(dataDir, 'mariadb');
  mkdirSync(join(dataDir, 'mariadb-tmp'), { recursive: true });
  if (!existsSync(folder)) await createDatabaseFiles(dataDir);
  return {
    name: 'MariaDB',
    command: [
      'mariadbd',
      '--no-defaults',
      `--datadir=${folder}`,
      `--socket=${socket}`,
      '--skip-networking',
      '--character-set-server=utf8mb4',
      '--default-time-zone=+00:00',
      '--max-allowed-packet=128M',
      '--innodb-buffer-pool-size=512M',
      '--log-warnings=1',
      ...COMMON_OPTIONS,
    ],
    isReady: () => sendsGreeting(socket),
    redact: withoutRows,
    log: logFile(dataDir, 'mariadb'),
  };
}
