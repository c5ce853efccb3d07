import { askOrthanc, callOrthanc, ifMissing, type OrthancAccess } from './client.ts';
import { carrierIdOf, readVersion, USER_SLOT } from './originals.ts';

export interface Change {
  Seq: number;
  ChangeType: string;
  ResourceType: string;
  ID: string;
}

export interface Sender {
  calledAETitle: string | null;
  callingAETitle: string | null;
  callingAddress: string | null;
}

/** A file that came by C-STORE. */
export interface Reception {
  storeKey: string;
  sender: Sender;
  /** Another file has since taken its place, and this one is in a carrier. */
  displaced: boolean;
}

type Metadata = Partial<Record<'Origin' | 'CalledAET' | 'RemoteAET' | 'RemoteIP' | 'StoreKey', string>>;

/** The setting that says how far they have been read. */
export const CHANGES_READ = 'orthancChangesRead';

export function listChanges(
  access: OrthancAccess,
  since: number,
): Promise<{ Changes: Change[]; Done: boolean; Last: number }> {
  return askOrthanc(access, `/changes?since=${since}&limit=50`);
}

/** A change goes with its resource, so this may be earlier than the last that was read. */
export async function newestChange(access: OrthancAccess): Promise<number> {
  return (await askOrthanc<{ Changes: Change[] }>(access, '/changes?last')).Changes[0]?.Seq ?? 0;
}

/** Makes a file in a carrier arrive, as keep-displaced.lua does. */
export async function announceReception(access: OrthancAccess, storeKey: string, sender: Sender): Promise<void> {
  const note: Metadata = {
    StoreKey: storeKey,
    Origin: 'DicomProtocol',
    CalledAET: sender.calledAETitle ?? '',
    RemoteAET: sender.callingAETitle ?? '',
    RemoteIP: sender.callingAddress ?? '',
  };
  const path = `/instances/${carrierIdOf(storeKey)}/metadata/${USER_SLOT}`;
  await callOrthanc(access, path, { method: 'PUT', body: JSON.stringify(note) });
}

/** Undefined for the many changes that bring no file, and for an instance whose later changes will tell. */
export async function receptionOf(access: OrthancAccess, change: Change): Promise<Reception | undefined> {
  const path = `/instances/${change.ID}/metadata`;
  if (change.ChangeType === 'NewInstance') {
    const version = await readVersion(access, change.ID, () => askOrthanc<Metadata>(access, `${path}?expand`));
    return version && toReception(version.storeKey, version.result, false);
  }
  if (change.ChangeType !== 'UpdatedMetadata' || change.ResourceType !== 'Instance') return undefined;
  const note = await askOrthanc<Metadata>(access, `${path}/${USER_SLOT}`).catch(ifMissing);
  return note?.StoreKey && carrierIdOf(note.StoreKey) === change.ID
    ? toReception(note.StoreKey, note, true)
    : undefined;
}

function toReception(storeKey: string, metadata: Metadata, displaced: boolean): Reception | undefined {
  if (metadata.Origin !== 'DicomProtocol') return undefined;
  const printable = (value = ''): string | null =>
    value
      .replaceAll(/[^ -~]/g, '?')
      .trim()
      .slice(0, 64) || null;
  const sender = {
    calledAETitle: printable(metadata.CalledAET),
    callingAETitle: printable(metadata.RemoteAET),
    callingAddress: printable(metadata.RemoteIP),
  };
  return { storeKey, sender, displaced };
}
