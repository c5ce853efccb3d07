import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { socketUrl } from '../../api/src/data/address.ts';
import { chooseSocket, mariadb } from '../installation/mariadb.ts';
import { Part } from '../installation/part.ts';
import { run } from '../programs.ts';
import { setUp } from '../setup/set-up.ts';

/** Writes a migration from the entity declarations, comparing them with a throwaway database. */
export async function migration(args: string[]): Promise<number> {
  await setUp({ programs: 'product' });
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.use(mkdtempDisposableSync(join(tmpdir(), 'chordae-migration-'))).path;
  const socket = chooseSocket(folder, cleanUp);
  const database = new Part(await mariadb(folder, socket), console.log);
  cleanUp.defer(() => database.stop());
  await database.start();
  return await run(['node', 'api/src/data/write-migration.ts', ...args], { DATABASE_URL: socketUrl(socket) });
}
