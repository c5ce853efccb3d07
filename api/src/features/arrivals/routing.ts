import type { HoldReason } from '@chordae/domain/arrivals/holds.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { lookup } from 'node:dns/promises';
import type { Sender } from '../../adapters/orthanc/changes.ts';
import type { Store } from '../../data/store.ts';

export type SiteRow = Row<typeof Site>;
export type Routing = { site: SiteRow; refusal?: undefined } | { site?: SiteRow; refusal: HoldReason };

export async function routeSender(system: Store, sender: Sender): Promise<Routing> {
  const site = sender.calledAETitle && (await system.find(Site, { aETitle: sender.calledAETitle }));
  if (!site) return { refusal: 'UNKNOWN_CALLED_AE' };
  const titles = site.callingAETitles.map((title) => title.trim().toUpperCase());
  const isListed =
    (titles.length === 0 || titles.includes(sender.callingAETitle?.toUpperCase() ?? '')) &&
    (site.callingAddresses.length === 0 ||
      (await addressesOf(site.callingAddresses)).includes(sender.callingAddress ?? ''));
  return isListed || (await isItsPacs(site, sender)) ? { site } : { site, refusal: 'UNLISTED_SENDER' };
}

/** What is fetched from the site's PACS comes as a cart's files do. */
async function isItsPacs({ scpAETitle, scpIpAddress }: SiteRow, sender: Sender): Promise<boolean> {
  if (!scpIpAddress || scpAETitle?.toUpperCase() !== sender.callingAETitle?.toUpperCase()) return false;
  return (await addressesOf([scpIpAddress])).includes(sender.callingAddress ?? '');
}

/** A name that cannot be looked up just now matches nothing, so its files wait. */
export async function addressesOf(hosts: string[]): Promise<string[]> {
  const found = await Promise.all(hosts.map((host) => lookup(host, { all: true }).catch(() => [])));
  return found.flat().map(({ address }) => address);
}
