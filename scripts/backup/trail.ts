import { chainVerdict, KEPT_CHECK } from '@chordae/domain/audit.ts';
import { checkChain } from '../../api/src/features/audit/check-chain.ts';
import { Failure } from '../failure.ts';
import type { Outcome } from './progress.ts';
import type { Reached } from './reach.ts';

/** The whole of the audit trail's chain. `kept` is the number and hash that an earlier check gave. */
export async function checkTrail({ system, config }: Reached, kept = ''): Promise<Outcome> {
  if (kept && !KEPT_CHECK.test(kept)) throw new Failure('Use it as: audit [<number> <hash> from an earlier check]');
  let check = await checkChain(system, config, 0, kept);
  while (!check.fault && check.checked < check.total) check = await checkChain(system, config, check.checked, kept);
  const verdict = `The audit trail: ${chainVerdict(check)}`;
  if (check.fault) return { lines: [], problems: [`${verdict}, or the key is not this database's.`] };
  return { lines: [`${verdict}. Keep this elsewhere: ${check.checked} ${check.hash}`], problems: [] };
}
