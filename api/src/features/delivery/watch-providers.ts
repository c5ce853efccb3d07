import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { fromNow, HOUR_MS } from '@chordae/domain/time.ts';
import type { Platform, Stop } from '../../platform/feature.ts';
import { repeat, type Repeating } from '../../platform/repeat.ts';
import { acknowledgementsIn } from './acknowledgement.ts';
import { transportOf, type Provider } from './providers.ts';
import { recordAcknowledgement, recordOutcome, UNANSWERED } from './record-outcome.ts';
import type { Transport } from './transports/transport.ts';

const PAUSE_MS = 2000;

/** When a receiver is back, its messages need not sit out their delays. */
async function resumeIfBack({ system }: Platform, provider: Provider, transport: Transport): Promise<void> {
  if (await transport.obstacle()) return;
  await system.transaction(async (store) => {
    await store.update(HL7Provider, provider.id, { unreachableSince: null });
    await store.hasten(provider.id);
  });
}

/** Files that are not wholly ours are left for their owner, and read again only when they change. */
async function readAnswerFiles(platform: Platform, transport: Transport, passed: Map<string, string>): Promise<void> {
  const files = (await transport.answerFiles?.()) ?? [];
  const names = new Set(files.map(({ name }) => name));
  for (const name of passed.keys()) if (!names.has(name)) passed.delete(name);
  for (const { name, version, read, remove } of files) {
    if (passed.get(name) === version) continue;
    const text = await read().catch(() => undefined);
    if (text === undefined) continue;
    const known: boolean[] = [];
    for (const each of acknowledgementsIn(text)) known.push(await recordAcknowledgement(platform, each));
    passed.set(name, version);
    if (known.length > 0 && !known.includes(false)) await remove();
  }
}

async function failOverdue(platform: Platform, { id, ackWithinHours }: Provider): Promise<void> {
  const modified = { $lt: fromNow(-ackWithinHours * HOUR_MS) };
  const where = { hL7ProviderId: id, status: { $in: UNANSWERED }, modified };
  for (const delivery of await platform.system.list(Delivery, { where, limit: 100 })) {
    const what = delivery.status === 'RECEIVED' ? 'It was received, but not accepted' : 'No acknowledgement came';
    await recordOutcome(platform, delivery, { result: 'abandoned', reason: `${what} within ${ackWithinHours} h.` });
  }
}

function watch(platform: Platform, providerId: string): Repeating {
  const passed = new Map<string, string>();
  return repeat('Watching an HL7 provider', PAUSE_MS, platform.log, async () => {
    const provider = await platform.system.get(HL7Provider, providerId);
    const transport = transportOf(provider, platform);
    if (provider.unreachableSince) await resumeIfBack(platform, provider, transport);
    try {
      if (
        transport.answerFiles &&
        (await platform.system.find(Delivery, { hL7ProviderId: providerId, acknowledged: null }))
      )
        await readAnswerFiles(platform, transport, passed);
    } finally {
      await failOverdue(platform, provider);
    }
  });
}

/** Each provider that is down, answers by file or owes an answer has a watch of its own, so that a slow one holds up no other. */
export function watchProviders(platform: Platform): Stop {
  const watches = new Map<string, Repeating>();
  const keeping = repeat('Listing the HL7 providers', PAUSE_MS / 2, platform.log, async () => {
    const { system } = platform;
    // Every provider is named for the sake of an index.
    const unanswered = { hL7ProviderId: { $in: await system.ids(HL7Provider, {}) }, status: { $in: UNANSWERED } };
    const owing = { $in: system.valuesOf(Delivery, 'hL7ProviderId', unanswered) };
    const ids = await system.ids(HL7Provider, {
      where: { $or: [{ transport: { $ne: 'MLLP' } }, { unreachableSince: { $ne: null } }, { id: owing }] },
    });
    for (const id of ids) if (!watches.has(id)) watches.set(id, watch(platform, id));
    for (const [id, { stop }] of watches) if (!ids.includes(id) && watches.delete(id)) void stop();
  });
  return async () => {
    await keeping.stop();
    // A probe of a dead host may take half a minute, and is not worth waiting for.
    for (const { stop } of watches.values()) void stop();
  };
}
