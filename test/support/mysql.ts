import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { logFile } from '../../scripts/installation/log-file.ts';
import { sendsGreeting } from '../../scripts/installation/mariadb.ts';
import type { PartDefinition } from '../../scripts/installation/part.ts';
import { isRoot } from '../../scripts/programs.ts';
import { MYSQL_SERVER } from '../../scripts/setup/test-servers.ts';

/** MySQL itself in MariaDB's place, with its own defaults for everything that Chordae might depend on. */
export async function mysql(dataDir: string, socket: string): Promise<PartDefinition> {
  if (!existsSync(MYSQL_SERVER)) throw new Error('TEST_MYSQL needs micromamba on the PATH, to install MySQL.');
  const [folder, scratch] = [join(dataDir, 'mysql'), join(dataDir, 'mysql-tmp')];
  mkdirSync(scratch, { recursive: true });
  const options = ['--no-defaults', `--datadir=${folder}`, `--tmpdir=${scratch}`, ...(isRoot ? ['--user=root'] : [])];
  if (!existsSync(folder)) await promisify(execFile)(MYSQL_SERVER, [...options, '--initialize-insecure']);
  return {
    name: 'MySQL',
    command: [MYSQL_SERVER, ...options, `--socket=${socket}`, '--skip-networking', '--mysqlx=off'],
    isReady: () => sendsGreeting(socket),
    log: logFile(dataDir, 'mysql'),
  };
}
