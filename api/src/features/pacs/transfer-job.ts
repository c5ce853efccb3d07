import type { DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { PACS_CONTENTS, PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError, conflict, isRefusal, publicMessage } from '@chordae/domain/errors.ts';
import { describePeer, PeerError } from '../../adapters/dimse/dcmtk.ts';
import { bytesToStore, storeFiles, type FileToStore, type Stored } from '../../adapters/dimse/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob, type JobContext, type JobDefinition } from '../../platform/job.ts';
import { outlasting } from '../../platform/outage.ts';
import { ALERT_AT_ATTEMPT, alertStaff } from '../delivery/alert.ts';
import { isPending, withEvent } from '../delivery/record-outcome.ts';
import { reasonToStop, signedVersionOf } from '../delivery/signed-version.ts';
import { dicomFilesOf, outgoingFiles } from '../downloads/outgoing-files.ts';
import { pacsOf } from './peer.ts';
import { signedObject } from './signed-objects.ts';

export type TransferRow = Row<typeof PacsTransfer>;
type Ending = [status: DeliveryStatus, detail: string];

async function filesOf(platform: Platform, { studyId, content }: TransferRow): Promise<FileToStore[]> {
  const { system } = platform;
  if (content === 'IMAGES') return outgoingFiles(platform, await dicomFilesOf(system, studyId));
  const [study, report] = [await system.get(Study, studyId), await signedVersionOf(system, studyId)];
  return [bytesToStore(await signedObject(platform, study, report, content))];
}

/** Images leave with the corrected identity, so they need not wait for an amendment. */
const whyStopped = ({ deletedAt, amendmentNeeded }: Row<typeof Study>, { content }: TransferRow): string | undefined =>
  reasonToStop(content === 'IMAGES' ? { deletedAt } : { deletedAt, amendmentNeeded });

function summarise(destination: string, results: Stored[]): Ending {
  const told = (verb: string, texts: string[]): string[] =>
    [...Map.groupBy(texts, (text) => text)].map(
      ([text, { length }]) => `${verb}${results.length > 1 ? ` ${length} of ${results.length} files` : ''}: ${text}.`,
    );
  const refusals = results.flatMap(({ refusal }) => refusal ?? []);
  const warnings = results.flatMap(({ warning }) => warning ?? []);
  if (refusals.length > 0) return ['FAILED', told(`${destination} refused`, refusals).join(' ')];
  const kept = `${destination} stored ${results.length > 1 ? `${results.length} files` : 'it'}.`;
  return ['DELIVERED', [kept, ...told(results.length > 1 ? 'It warned of' : 'It warned', warnings)].join(' ')];
}

async function send(transfer: TransferRow, { platform, signal }: JobContext): Promise<Ending> {
  const { system } = platform;
  const { id, siteId, studyId } = transfer;
  const peer = await pacsOf(platform, await system.get(Site, siteId));
  const files = await filesOf(platform, transfer);
  async function refuseIfOutdated(): Promise<void> {
    const reason = whyStopped(await system.get(Study, studyId), transfer);
    if (reason || !isPending(await system.get(PacsTransfer, id))) throw conflict('STOPPED', reason ?? 'Stopped.');
  }
  // Asked last, since the PDF takes a while.
  await refuseIfOutdated();
  let done = 0;
  async function onProgress({ length }: Stored[]): Promise<void> {
    await system.update(PacsTransfer, id, { done: (done += length), total: files.length });
    if (done < files.length) await refuseIfOutdated();
  }
  return summarise(describePeer(peer), await storeFiles(peer, files, { signal, onProgress }));
}

function endingOf(error: unknown, { platform, isLastAttempt }: JobContext): Ending {
  const isFinal = isLastAttempt || (isRefusal(error) && !(error instanceof PeerError));
  if (!(error instanceof ApiError)) platform.log.error({ err: error }, 'A transfer to a PACS could not be made');
  const detail = publicMessage(error);
  return [isFinal ? 'FAILED' : 'RETRYING', detail];
}

function record({ system, config }: Platform, { id, studyId }: TransferRow, [status, detail]: Ending): Promise<void> {
  return system.transaction(async (store) => {
    const study = await store.get(Study, studyId, { lock: true });
    const row = await store.get(PacsTransfer, id);
    // One that was stopped as it went has arrived all the same.
    if (!isPending(row) && status !== 'DELIVERED') return;
    const attempts = row.attempts + 1;
    await store.update(PacsTransfer, id, { status, attempts, history: withEvent(row, status, detail.slice(0, 1000)) });
    if (status === 'DELIVERED') {
      const eventDetail = `${PACS_CONTENTS[row.content]} by C-STORE. ${detail}`;
      await store.audit({ eventType: 'DELIVER', eventDetail, about: { entity: PacsTransfer, row } });
    } else if (!whyStopped(study, row) && (status === 'FAILED' || attempts === ALERT_AT_ATTEMPT)) {
      await alertStaff(store, config, row, { hasFailed: status === 'FAILED', toPacs: true });
    }
  });
}

export const sendToPacs: JobDefinition<{ transferId: string }> = defineJob({
  kind: 'sendToPacs',
  // With the delay at its half-hour ceiling, this outlasts a PACS that is down for a long weekend.
  maxAttempts: 200,
  concurrency: 16,
  laneConcurrency: 3,
  async run({ transferId }, context) {
    const { platform, signal } = context;
    const transfer = await platform.system.find(PacsTransfer, { id: transferId });
    if (!transfer || !isPending(transfer)) return;
    const ending = await send(transfer, context).catch((error: unknown) => {
      signal.throwIfAborted();
      return endingOf(error, context);
    });
    await outlasting(signal, () => record(platform, transfer, ending));
    if (ending[0] === 'RETRYING') throw new Error(ending[1]);
    // The PACS is back, so what waited for it need not wait longer.
    if (ending[0] === 'DELIVERED' && transfer.attempts > 0) await platform.system.hasten(transfer.siteId);
  },
});
