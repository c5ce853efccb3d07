import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { conflict, invalid } from '@chordae/domain/errors.ts';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { PeerError, type Peer } from '../../adapters/dimse/dcmtk.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import type { Platform } from '../../platform/feature.ts';
import { allowedAddress } from '../../platform/outbound/connections.ts';
import { checkCertificate, checkEndpoint } from '../../platform/outbound/entered.ts';
import { RefusedAddress } from '../../platform/outbound/policy.ts';

type SiteRow = Row<typeof Site>;

const SETTINGS = [
  'scpIpAddress',
  'scpIpPort',
  'scpAETitle',
  'tickerAETitle',
  'scpTls',
  'scpTrustedCertificate',
] as const;

export function requirePacs({ scpIpAddress, siteName }: SiteRow): string {
  if (!scpIpAddress) throw conflict('NO_PACS', `${siteName} has no PACS. A super admin sets one on the site’s page.`);
  return scpIpAddress;
}

/** The peer at the very address that was checked. */
export async function allowedPeer({ config }: Platform, peer: Peer): Promise<Peer> {
  const host = await allowedAddress(config, peer).catch((error: unknown) => {
    throw new PeerError(error instanceof RefusedAddress ? error.message : `The name ${peer.host} cannot be looked up.`);
  });
  return { ...peer, host };
}

/** A PACS that asks who we are is shown the certificate of our own DICOM port. */
async function tlsOf({ config }: Platform, host: string, { scpTrustedCertificate }: SiteRow): Promise<Peer['tls']> {
  const files = [config.DICOM_TLS_CERT_FILE, config.DICOM_TLS_KEY_FILE];
  const [cert, key] = await Promise.all(files.map(async (file) => (file ? readFile(file) : undefined)));
  return { servername: isIP(host) ? undefined : host, ca: scpTrustedCertificate ?? undefined, cert, key };
}

export async function pacsOf(platform: Platform, site: SiteRow): Promise<Peer> {
  const titles = { calledAETitle: site.scpAETitle!, callingAETitle: site.tickerAETitle ?? site.aETitle };
  const host = requirePacs(site);
  const tls = site.scpTls ? await tlsOf(platform, host, site) : undefined;
  return allowedPeer(platform, { host, port: site.scpIpPort!, ...titles, tls });
}

export const checkPacs: WriteHook = beforeWrite(Site, async ({ changes, before, store, platform }) => {
  if (!SETTINGS.some((name) => name in changes)) return;
  const site = { ...before, ...changes };
  const missing = (['scpIpPort', 'scpAETitle'] as const).filter((name) => site.scpIpAddress && !site[name]);
  if (missing.length > 0) throw invalid(missing.map((field) => ({ field, message: 'A PACS needs this too' })));
  checkCertificate('scpTrustedCertificate', changes.scpTrustedCertificate);
  if (site.scpIpAddress)
    await checkEndpoint(platform.config, 'scpIpAddress', { host: site.scpIpAddress, port: site.scpIpPort! });
  // What waited for a mistyped address need not wait out its delay.
  if (before) await store.hasten(before.id);
});
