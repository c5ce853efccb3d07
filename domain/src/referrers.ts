import Type, { type Static } from 'typebox';
import type { DoctorName } from './reports/document.ts';

export const nameKey = ({ firstName, lastName }: DoctorName): string => `${firstName}^${lastName}`.toUpperCase();

/** A provider number names a doctor at one practice. Where either lacks one, the name decides. */
export function isSameDoctor(one: DoctorName, other: DoctorName): boolean {
  if (one.providerNumber && other.providerNumber)
    return one.providerNumber.toUpperCase() === other.providerNumber.toUpperCase();
  return nameKey(one) === nameKey(other);
}

type Names = Partial<Pick<DoctorName, 'firstName' | 'lastName'>>;

/** Reports are routed by provider number, so a name typed over another's must not keep theirs. Completing one may. */
export function isTypedOver(earlier: Names, typed: Names): boolean {
  const plain = (part?: string | null): string => part?.trim().toUpperCase() ?? '';
  return (['firstName', 'lastName'] as const).some(
    (part) => plain(earlier[part]) !== '' && plain(earlier[part]) !== plain(typed[part]),
  );
}

/** Each doctor once, with a provider number where any mention has one. */
export function distinctDoctors(doctors: DoctorName[]): DoctorName[] {
  const numbered = doctors.toSorted((one, other) => Number(!one.providerNumber) - Number(!other.providerNumber));
  return numbered.filter((doctor, index) => numbered.findIndex((each) => isSameDoctor(each, doctor)) === index);
}

const optionalText = Type.Optional(Type.Union([Type.String({ maxLength: 255 }), Type.Null()]));

/** A doctor as a lookup answers them, and as a message is addressed to them. */
export const FoundProvider = Type.Object({
  firstName: optionalText,
  lastName: Type.String({ pattern: '\\S', maxLength: 255 }),
  providerId: Type.Optional(Type.Union([Type.String({ format: 'provider-number', maxLength: 64 }), Type.Null()])),
  jobTitle: optionalText,
  practice: optionalText,
  city: optionalText,
});
export type FoundProvider = Static<typeof FoundProvider>;

export function asDoctor({ jobTitle, firstName, lastName, providerId }: FoundProvider): DoctorName {
  const providerNumber = providerId?.trim() || null;
  return { prefix: jobTitle || null, firstName: firstName || null, lastName, suffix: null, providerNumber };
}

export function asProvider({ prefix, firstName, lastName, providerNumber }: DoctorName): FoundProvider {
  return {
    jobTitle: prefix ?? '',
    firstName: firstName ?? '',
    lastName: lastName ?? '',
    providerId: providerNumber ?? '',
  };
}

export const LOOKUP_MODES = {
  NAME: 'Name',
  POSTCODE: 'Postcode',
  RADIUS: 'Postcode w/ Radius',
  ORGANISATION: 'Organisation',
  PROVIDER_ID: 'Provider ID',
};
export type LookupMode = keyof typeof LOOKUP_MODES;

export interface LookupAnswer {
  data: (FoundProvider & { source: 'DIRECTORY' | 'MEDICAL_OBJECTS'; distanceKm?: number })[];
  /** Why the list may be incomplete. */
  problems: string[];
}
