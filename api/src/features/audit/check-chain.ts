import type { ChainCheck } from '@chordae/domain/audit.ts';
import { Audit, Setting } from '@chordae/domain/entities/platform.ts';
import { chainOf, END_MARK } from '../../data/audit-chain.ts';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';

const STRETCH = 10_000;

/**
 * Checks one stretch of the chain, so that a long trail is checked in short calls.
 * `kept` is the number and hash that an earlier check gave.
 */
export async function checkChain(system: Store, config: Config, after: number, kept = ''): Promise<ChainCheck> {
  const chain = chainOf(config);
  const [keptSequence = 0, keptHash] = kept.trim().split(/\s+/);
  // In this order, entries sealed meanwhile cannot seem to lie past the mark.
  const last = await system.find(Audit, { sequence: { $gt: 0 } }, { orderBy: { sequence: 'desc' } });
  const end = chain.endIn((await system.find(Setting, { name: END_MARK }))?.value);
  const total = Math.max(last?.sequence ?? 0, end?.sequence ?? 0, Number(keptSequence));
  const where = { sequence: { $gt: after, $lte: total } };
  const entries = await system.list(Audit, { where, orderBy: { sequence: 'asc' }, limit: STRETCH });

  let [checked, hash] = [after, (await system.find(Audit, { sequence: after }))?.hash ?? null];
  const verdict = (fault: ChainCheck['fault']): ChainCheck => ({ checked, total, hash, fault });
  for (const entry of entries) {
    if (entry.sequence !== checked + 1) return verdict('MISSING');
    if (entry.hash !== chain.hashOf(hash, entry)) return verdict('CHANGED');
    if (entry.sequence === Number(keptSequence) && entry.hash !== keptHash) return verdict('REPLACED');
    [checked, hash] = [entry.sequence, entry.hash];
  }
  if (checked < total) return verdict(entries.length < STRETCH ? 'CUT_OFF' : null);
  return verdict(total === 0 || end?.hash === hash ? null : 'CUT_OFF');
}
