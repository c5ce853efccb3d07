import { Audit, Setting } from '@chordae/domain/entities/platform.ts';
import type { Config } from '../platform/config.ts';
import { keyedHasher } from '../platform/secrets.ts';
import { newRow } from './input.ts';
import type { StoredRow, Tables } from './tables.ts';
import { transact } from './transaction.ts';

/** Requests wait while a batch is hashed. */
const BATCH = 200;
const SEALED_FIELDS = [
  'sequence',
  'id',
  'created',
  'eventType',
  'eventDetail',
  'userId',
  'siteId',
  'patientId',
  'studyId',
  'entityName',
  'recordId',
  'actorName',
];

const SEAL = `
  update json_table(?, '$[*]' columns (
      id varchar(36) collate utf8mb4_bin path '$[0]', sequence int path '$[1]', hash varchar(64) path '$[2]')) seal
    straight_join audits on audits.id = seal.id
  set audits.sequence = seal.sequence, audits.hash = seal.hash`;

/** The setting that says where the chain ends, so that entries cut off its end show. */
export const END_MARK = 'auditChainEnd';

interface Link {
  sequence: number;
  hash: string | null;
}

export interface Chain {
  hashOf: (previousHash: string | null, entry: StoredRow) => string;
  markOf: (end: Link) => string;
  /** Undefined unless this installation wrote the mark. */
  endIn: (mark: unknown) => Link | undefined;
}

/** Keyed, so that someone who can write to the database still cannot mend the chain. */
export function chainOf(config: Config): Chain {
  const keyed = keyedHasher(config, 'audit');
  const hashOf = (values: unknown[]): string => keyed(JSON.stringify(values)).toString('hex');
  const markOf: Chain['markOf'] = ({ sequence, hash }) => `${sequence} ${hash} ${hashOf([END_MARK, sequence, hash])}`;
  return {
    hashOf: (previousHash, entry) => hashOf([previousHash, ...SEALED_FIELDS.map((name) => entry[name])]),
    markOf,
    endIn(mark) {
      const [sequence, hash = null] = String(mark).split(' ');
      const end = { sequence: Number(sequence), hash };
      return markOf(end) === mark ? end : undefined;
    },
  };
}

/** Where to go on. Without a true mark a number is left out, so that new entries never hide the damage. */
function resumeAt(end: Link | undefined, lastSequence: number): Link {
  if (end && end.sequence >= lastSequence) return end;
  return { sequence: lastSequence && lastSequence + 1, hash: null };
}

async function sealBatch(tables: Tables, chain: Chain): Promise<number> {
  // Sealers in other processes queue here.
  const [mark] = await tables.select(Setting, { where: { name: END_MARK }, lock: true });
  const entries = await tables.select(Audit, { where: { sequence: null }, orderBy: { id: 'asc' }, limit: BATCH });
  if (entries.length === 0) return 0;
  const [last] = await tables.select(Audit, { where: {}, orderBy: { sequence: 'desc' }, limit: 1 });
  let { sequence, hash } = resumeAt(chain.endIn(mark?.value), Number(last?.sequence ?? 0));
  const seals = entries.map((entry) => {
    sequence += 1;
    hash = chain.hashOf(hash, { ...entry, sequence });
    return [entry.id, sequence, hash];
  });
  const value = chain.markOf({ sequence, hash });
  await (mark
    ? tables.update(Setting, mark.id, { value })
    : tables.insert(Setting, [newRow(Setting, { name: END_MARK, value })]));
  await tables.em.execute(SEAL, [JSON.stringify(seals)]);
  return entries.length;
}

/** Chains committed entries by hash. Doing it after the commit keeps writers from queueing on the chain's end. */
export async function sealAuditEntries(config: Config, tables: Tables): Promise<void> {
  while ((await tables.select(Audit, { where: { sequence: null }, fields: [], limit: 1 })).length > 0) {
    const { result } = await transact(tables.em, (transaction) => sealBatch(transaction.tables, chainOf(config)));
    if (result < BATCH) return;
  }
}
