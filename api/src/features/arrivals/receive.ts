import { Arrival, StudyFile } from '@chordae/domain/entities/files.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import type { Reception } from '../../adapters/orthanc/changes.ts';
import { removeCarrier, wasRemoved } from '../../adapters/orthanc/originals.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { noteSender } from '../sites/senders.ts';
import { hold } from './hold.ts';
import type { Inspection } from './inspect-thread.ts';
import { inspector } from './inspector.ts';
import { routeSender } from './routing.ts';
import { takeIn } from './take-in.ts';

/** Takes in or holds a file that came by C-STORE. Harmless to repeat. */
export async function receive({ system, config }: Platform, { storeKey, sender, displaced }: Reception): Promise<void> {
  const inspection = await inspector.run('inspect', { orthanc: config, storeKey }).catch(ifTooLarge);
  const { site, refusal } = await routeSender(system, sender);
  if (site) await noteSender(system, site.id, sender, !refusal);
  const file = { storeKey, inspection, sender, siteId: site?.id ?? null };
  if (refusal) await hold(system, file, refusal);
  else if ('unreadable' in inspection) await hold(system, file, 'UNREADABLE');
  else await takeIn(system, { ...file, site, inspection });

  if (!displaced || 'unreadable' in inspection) return;
  // A cart that resends a study again and again must not fill the disk with copies that nothing points to.
  const { sopInstanceUid } = inspection.header.file;
  const uses =
    (await system.count(Arrival, { storeKey })) + (await system.count(StudyFile, { sopInstanceUid, storeKey }));
  if (uses === 0) await removeCarrier(config, storeKey);
}

function ifTooLarge(error: unknown): Inspection {
  if (error instanceof ApiError && error.code === 'TOO_LARGE') return { unreadable: error.message };
  throw error;
}

/** For a file that failed at its turn, so that those behind it need not wait. In the end it is held. */
export const retryReception = defineJob<Reception>({
  kind: 'retryReception',
  concurrency: 1,
  async run(reception, { platform, isLastAttempt }) {
    try {
      await receive(platform, reception);
    } catch (error) {
      if (await wasRemoved(platform.config, reception.storeKey)) return;
      if (!isLastAttempt) throw error;
      const { site } = await routeSender(platform.system, reception.sender);
      const inspection = { unreadable: 'Every attempt to take it in failed. The log has the cause.' };
      await hold(platform.system, { ...reception, inspection, siteId: site?.id ?? null }, 'UNREADABLE');
    }
  },
});
