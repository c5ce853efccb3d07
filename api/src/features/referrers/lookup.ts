import { Site } from '@chordae/domain/entities/sites.ts';
import type { LookupAnswer } from '@chordae/domain/referrers.ts';
import { askMedicalObjects } from '../../adapters/medical-objects.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import type { Config } from '../../platform/config.ts';
import { checkUrl } from '../../platform/outbound/entered.ts';
import { searchDirectory, type Lookup } from './directory-search.ts';

async function searchMedicalObjects(config: Config, address: string | null, lookup: Lookup): Promise<LookupAnswer> {
  const { searchBy, lookupString, firstName = '' } = lookup;
  if (!address) return { data: [], problems: [] };
  if (searchBy !== 'NAME' && searchBy !== 'PROVIDER_ID')
    return { data: [], problems: ['Medical-Objects is searched by name or provider id only.'] };
  try {
    const question = searchBy === 'NAME' ? { familyName: lookupString, givenName: firstName } : { id: lookupString };
    const { providers, unreachable } = await askMedicalObjects(config, address, question);
    return {
      data: providers.map((provider) => ({ ...provider, source: 'MEDICAL_OBJECTS' })),
      problems: unreachable > 0 ? [`Known to Medical-Objects but unable to receive messages: ${unreachable}.`] : [],
    };
  } catch (error) {
    return { data: [], problems: [(error as Error).message] };
  }
}

export async function lookUp(config: Config, store: Store, lookup: Lookup): Promise<LookupAnswer> {
  const { moAPIURL } = await store.get(Site, lookup.siteId);
  const [own, outside] = await Promise.all([
    searchDirectory(store, lookup),
    searchMedicalObjects(config, moAPIURL, lookup),
  ]);
  const known = new Set(own.data.map(({ providerId }) => providerId));
  return {
    data: [...own.data, ...outside.data.filter(({ providerId }) => !known.has(providerId))],
    problems: [...own.problems, ...outside.problems],
  };
}

export const checkDirectoryAddress: WriteHook = beforeWrite(Site, async ({ changes, platform: { config } }) => {
  if (changes.moAPIURL) await checkUrl(config, 'moAPIURL', changes.moAPIURL);
});
