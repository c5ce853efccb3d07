import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { MeasurementService } from '@chordae/domain/entities/outside-services.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { conflict, invalid, invalidField } from '@chordae/domain/errors.ts';
import { isMeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { Sender } from '../../adapters/orthanc/changes.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { checkEndpoint } from '../../platform/outbound/entered.ts';

export type ServiceRow = Row<typeof MeasurementService>;
type SiteRow = Row<typeof Site>;

/** Its origin goes into a content policy, so the host holds nothing but a plain name. */
const FRAME_URL = /^(https:\/\/[a-z\d.-]+|http:\/\/(127\.0\.0\.1|localhost))(:\d{1,5})?([/?#]\S*)?$/i;
/** RFC 7518 asks this much of a key for HS256. */
const SHORTEST_KEY = 32;

/** The store is elevated. */
export async function serviceOf(store: Store, siteId: string): Promise<{ site: SiteRow; service: ServiceRow }> {
  const site = await store.get(Site, siteId);
  if (!site.measurementServiceId) throw conflict('NO_SERVICE', `${site.siteName} has no measurement service.`);
  return { site, service: await store.get(MeasurementService, site.measurementServiceId) };
}

/** The name of the site's service, if that is who sent a file. */
export async function serviceNamed(store: Store, site: SiteRow, sender?: Sender): Promise<string | undefined> {
  const [id, aETitle] = [site.measurementServiceId, sender?.callingAETitle];
  return id && aETitle ? (await store.find(MeasurementService, { id, aETitle }))?.name : undefined;
}

/** Before the key is sealed, while its length can still be seen. */
export const checkService: WriteHook = beforeWrite(MeasurementService, async ({ changes, before, platform }) => {
  const service = { ...before, ...changes };
  const needed = [
    ...(service.host ? (['port', 'aETitle'] as const) : []),
    ...(service.frameUrl ? (['signingKey'] as const) : []),
  ];
  const missing = needed.filter((name) => !service[name]);
  if (missing.length > 0) throw invalid(missing.map((field) => ({ field, message: 'The service needs this too' })));
  if (service.host) await checkEndpoint(platform.config, 'host', { host: service.host, port: service.port! });
  if (changes.frameUrl && !(FRAME_URL.test(changes.frameUrl) && URL.canParse(changes.frameUrl)))
    throw invalidField('frameUrl', 'Give an address that begins with https://');
  if (changes.signingKey && changes.signingKey.length < SHORTEST_KEY)
    throw invalidField('signingKey', `A signing key has ${SHORTEST_KEY} characters or more.`);
  const unknown = Object.values(changes.codeMap ?? {}).find((name) => !isMeasurementKey(name));
  if (unknown !== undefined) throw invalidField('codeMap', `"${unknown}" is not a measurement of the catalogue.`);
});
