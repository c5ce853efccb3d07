import type { FoundProvider } from '@chordae/domain/referrers.ts';
import { overLimit } from '@chordae/domain/sizes.ts';
import type { Config } from '../platform/config.ts';
import { guardedFetch, LARGEST_ANSWER_BYTES } from '../platform/outbound/connections.ts';

// The vendor publishes the identifier and routing fields. The name and address follow HL7's STF segment.
interface StaffRecord {
  staffName?: { familyName?: string | { surname?: string }; givenName?: string; prefix?: string };
  staffIDList?: { idNumber?: string; identifierTypeCode?: string; assigningAuthority?: { namespaceID?: string } }[];
  activeFlag?: string;
  hospitalService?: { nameOfCodingSystem?: string; identifier?: string }[];
  officeHomeAddress?: { otherDesignation?: string; city?: string }[];
}

export type Question = { id: string } | { familyName: string; givenName: string };

const TIME_LIMIT_MS = 8000;

function providerIdOf({ staffIDList: ids = [] }: StaffRecord): string {
  const issuedBy = (name: string): typeof ids => ids.filter((id) => id.assigningAuthority?.namespaceID === name);
  const own = issuedBy('Medical-Objects').filter(({ identifierTypeCode }) => identifierTypeCode === 'GUID');
  return [...issuedBy('AUSHICPR'), ...own, ...ids][0]?.idNumber ?? '';
}

const canReceive = ({ activeFlag, hospitalService = [] }: StaffRecord): boolean =>
  activeFlag === 'A' &&
  hospitalService.some((service) => service.nameOfCodingSystem === 'MO_ROUTABLE' && service.identifier === 'True');

function providerOf(record: StaffRecord): FoundProvider {
  const { familyName, givenName = '', prefix = '' } = record.staffName ?? {};
  const { otherDesignation: practice = '', city = '' } = record.officeHomeAddress?.[0] ?? {};
  const lastName = typeof familyName === 'object' ? familyName.surname : familyName;
  if (!lastName) throw new Error('Medical-Objects answered with a provider whose name cannot be read.');
  return { firstName: givenName, lastName, jobTitle: prefix, practice, city, providerId: providerIdOf(record) };
}

/** The outer shape is not published, so records are taken wherever they lie. */
function recordsIn(value: unknown): StaffRecord[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'staffIDList' in value ? [value as StaffRecord] : Object.values(value).flatMap(recordsIn);
}

/** Those who can receive messages, and how many more match but cannot. It throws a message for the user. */
export async function askMedicalObjects(
  config: Config,
  address: string,
  question: Question,
): Promise<{ providers: FoundProvider[]; unreachable: number }> {
  const [path, query] =
    'id' in question
      ? ['byid', { ID: question.id }]
      : ['byname', { FAMILYNAME: question.familyName, GIVENNAME: question.givenName }];
  const parameters = new URLSearchParams({ ...(query as Record<string, string>), FORMAT: 'JSON' });
  const url = `${address.replace(/\/+$/, '')}/rest/provider/lookup/${path}?${parameters}`;
  const response = await guardedFetch(config, url, { signal: AbortSignal.timeout(TIME_LIMIT_MS) }).catch(() => {
    throw new Error('Medical-Objects cannot be reached.');
  });
  if (!response.ok) throw new Error(`Medical-Objects answered with status ${response.status}.`);
  const records = recordsIn(
    await response.json().catch(({ cause }: { cause?: NodeJS.ErrnoException }) => {
      if (cause?.code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE')
        throw new Error(overLimit(LARGEST_ANSWER_BYTES, 'answer of Medical-Objects'));
      throw new Error('The answer of Medical-Objects is not JSON.');
    }),
  );
  const providers = records.filter(canReceive).map(providerOf);
  return { providers, unreachable: records.length - providers.length };
}
