import { Referrer } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { distanceKm, type Place } from '@chordae/domain/places.ts';
import { asProvider, type LookupAnswer, type LookupMode } from '@chordae/domain/referrers.ts';
import { meanBy } from 'es-toolkit/math';
import { escapeLike, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';

export interface Lookup {
  siteId: string;
  searchBy: LookupMode;
  lookupString: string;
  firstName?: string;
  radiusKm: number;
}

type Entry = Row<typeof Referrer>;

const MOST_FOUND = 100;
const KM_PER_DEGREE = 111;

const holding = (text: string): { $like: string } => ({ $like: `%${escapeLike(text)}%` });
const wordsOf = (text = ''): string[] => text.split(/[\s,]+/).filter((word) => word && !/^dr\.?$/i.test(word));
const isPlaced = (entry: Entry): entry is Entry & Place => entry.latitude !== null && entry.longitude !== null;

const present = (entry: Entry): LookupAnswer['data'][number] => ({
  ...asProvider(entry),
  practice: entry.practice ?? '',
  city: entry.city ?? '',
  source: 'DIRECTORY',
});

function conditionsFor({ searchBy, lookupString, firstName }: Lookup): Where<typeof Referrer>[] {
  if (searchBy === 'POSTCODE') return [{ postcode: lookupString }];
  if (searchBy === 'PROVIDER_ID') return [{ providerNumber: { $like: `${escapeLike(lookupString)}%` } }];
  if (searchBy === 'ORGANISATION') return wordsOf(lookupString).map((word) => ({ practice: holding(word) }));
  return [
    ...wordsOf(lookupString).map((word) => ({ $or: [{ lastName: holding(word) }, { firstName: holding(word) }] })),
    ...wordsOf(firstName).map((word) => ({ firstName: holding(word) })),
  ];
}

/** The directory is its own map: a postcode lies at the middle of its entries that have coordinates. */
async function near(store: Store, { siteId, lookupString: postcode, radiusKm }: Lookup): Promise<LookupAnswer> {
  const local = await store.list(Referrer, { where: { siteId, postcode } });
  const placed = local.filter(isPlaced);
  if (placed.length === 0)
    throw invalidField('lookupString', `No referrer at ${postcode} has a latitude and longitude to measure from.`);
  const mean = (name: keyof Place): number => meanBy(placed, (entry) => entry[name]);
  const centre = { latitude: mean('latitude'), longitude: mean('longitude') };
  const band = radiusKm / KM_PER_DEGREE;
  const latitude = { $gte: centre.latitude - band, $lte: centre.latitude + band };
  const around = await store.list(Referrer, { where: { siteId, latitude, postcode: { $ne: postcode } } });
  const data = [...local, ...around.filter(isPlaced)]
    .map((entry) => ({ ...present(entry), distanceKm: isPlaced(entry) ? distanceKm(centre, entry) : 0, entry }))
    .filter((found) => found.entry.postcode === postcode || found.distanceKm <= radiusKm)
    .toSorted((one, other) => one.distanceKm - other.distanceKm)
    .map(({ entry: _, ...found }) => found);
  const unplaced = await store.count(Referrer, { siteId, latitude: null, postcode: { $ne: postcode } });
  return { data, problems: unplaced > 0 ? [`Left out for want of coordinates: ${unplaced}.`] : [] };
}

async function matching(store: Store, lookup: Lookup): Promise<LookupAnswer> {
  const where = { siteId: lookup.siteId, $and: conditionsFor(lookup) };
  const orderBy = { lastName: 'asc', firstName: 'asc' } as const;
  return { data: (await store.list(Referrer, { where, orderBy, limit: MOST_FOUND + 1 })).map(present), problems: [] };
}

export async function searchDirectory(store: Store, lookup: Lookup): Promise<LookupAnswer> {
  const { data, problems } = await (lookup.searchBy === 'RADIUS' ? near : matching)(store, lookup);
  if (data.length > MOST_FOUND) problems.push(`Only the first ${MOST_FOUND} are shown. Narrow the search.`);
  return { data: data.slice(0, MOST_FOUND), problems };
}
