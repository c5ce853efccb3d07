import { existsSync } from 'node:fs';
import { inRoot } from '../paths.ts';
import { findProgram, runOrFail } from '../programs.ts';

export const S3_SERVER = inRoot('.cache/minio/bin/minio');
export const VALKEY_SERVER = inRoot('.cache/valkey/bin/valkey-server');
export const PROXY_SERVER = inRoot('.cache/caddy/bin/caddy');
export const MYSQL_SERVER = inRoot('.cache/mysql/bin/mysqld');

const PACKAGES = {
  [S3_SERVER]: 'minio-server',
  [VALKEY_SERVER]: 'valkey-server',
  [PROXY_SERVER]: 'caddy',
  [MYSQL_SERVER]: 'mysql-server',
};

/** Debian 12 lacks these, or has old ones. Without micromamba to fetch them, the tests that need them are skipped. */
export async function installTestServers(servers = [S3_SERVER, VALKEY_SERVER, PROXY_SERVER]): Promise<void> {
  if (!findProgram('micromamba')) return;
  for (const server of servers.filter((path) => !existsSync(path))) {
    const name = PACKAGES[server]!;
    console.log(`Installing ${name} from conda-forge into .cache, for the tests…`);
    const where = ['-r', inRoot('.cache/mamba'), '-p', inRoot(server, '../..')];
    await runOrFail(['micromamba', 'create', '-qy', ...where, '--override-channels', '-c', 'conda-forge', name]);
  }
}
