import { Mail } from '@chordae/domain/entities/accounts.ts';
import { ENTITIES } from '@chordae/domain/entities/all.ts';
import { Audit, Setting } from '@chordae/domain/entities/platform.ts';
import { Secret } from 'otpauth';
import { END_MARK } from '../../api/src/data/audit-chain.ts';
import { takeLock } from '../../api/src/data/lock.ts';
import { adoptKey, hasSameKey } from '../../api/src/platform/processes/same-key.ts';
import { seal } from '../../api/src/platform/secrets.ts';
import { Failure } from '../failure.ts';
import { Session } from './dump.ts';
import type { Outcome } from './progress.ts';
import type { Reached } from './reach.ts';

const LOSSES = [
  'Keys of buckets and outside services must be entered again.',
  'Each site gets a new Unique Site ID.',
  'Authenticator apps stop working. Recovery codes still work, and RECOVER_ADMIN lets a super admin in.',
  'Mail that waits in the outbox is deleted, and typing that a browser has not yet saved is lost.',
  'The audit trail is chained anew, so a change made to it before now can no longer be found.',
];

/** Never emptied: a bucket without keys would be tried with the machine's own role, and a user without a factor let in. */
async function replaceSealedValues({ config }: Reached, session: Session): Promise<void> {
  await session.ask('delete from ?? where sealedText is not null', [Mail.table]);
  for (const { table, fields } of ENTITIES)
    for (const [name, { sealed, unique }] of Object.entries(fields)) {
      if (!sealed) continue;
      for (const { id } of await session.ask<{ id: string }>('select id from ?? where ?? is not null', [table, name])) {
        // In a form that every field takes, a second factor's too.
        const value = seal(config, new Secret({ size: 20 }).base32, { findable: unique });
        await session.ask('update ?? set ?? = ? where id = ?', [table, name, value, id]);
      }
    }
}

/** Gives up what only a lost key could open, and goes on under the key of the settings, or a new one. */
export async function replaceKey(reached: Reached, isConfirmed: boolean): Promise<Outcome> {
  const { system, config } = reached;
  if (await hasSameKey(reached)) throw new Failure('This installation has its key. Nothing was changed.');
  if (!isConfirmed)
    throw new Failure(
      [
        'Nothing was changed. Look for the key in a backup first. With a new key:',
        ...LOSSES.map((loss) => `  ${loss}`),
        'Patients, images, reports and passwords are kept. To go on, add --confirm.',
      ].join('\n'),
    );
  await using _lead = await takeLock(config.DATABASE_URL, 'lead', AbortSignal.abort()).catch(() => {
    throw new Failure('Stop every process of Chordae first. Nothing was changed.');
  });
  using session = new Session(config.DATABASE_URL);
  await replaceSealedValues(reached, session);
  await session.ask('update ?? set sequence = null, hash = null', [Audit.table]);
  await session.ask('delete from ?? where name = ?', [Setting.table, END_MARK]);
  const eventDetail = 'The installation’s key was replaced, and all earlier entries were chained anew';
  await system.audit({ eventType: 'UPDATE', eventDetail });
  // Last, so that a run which is cut short can be repeated.
  await adoptKey(reached);
  return { lines: ['The key is replaced. Start Chordae, and back it up.', ...LOSSES], problems: [] };
}
