// Every call is aimed at a record of one site, "here". These are the callers, and the groups that tables name.

export type Role = (typeof everyone)[number];
export type Who = readonly Role[];

export const nobody = [] as const;
export const superAdmin = ['superAdmin'] as const;
export const doctor = ['doctor'] as const;
/** The doctor is the user whom a personal record belongs to. */
export const owner = doctor;
export const clinicians = ['doctor', 'scientist'] as const;
/** Super admins, and site admins with full access. */
export const managers = ['superAdmin', 'siteAdmin'] as const;
export const admins = [...managers, 'viewOnlyAdmin'] as const;
/** Super admins, and anyone with full access. */
export const editors = [...managers, ...clinicians, 'siteUser'] as const;
/** Those who book a patient or a study by hand. */
export const registrars = [...managers, 'scientist', 'siteUser'] as const;
/** Super admins, and anyone with access. */
export const staff = [...editors, 'viewOnlyAdmin', 'viewOnlyDoctor'] as const;
/** Staff, and the link that shares the signed study. `otherShare` opens another study of the same patient. */
export const readers = [...staff, 'share'] as const;
/** They have full access to the other site. */
export const outsiders = ['outsideAdmin', 'outsideDoctor'] as const;
/** A gateway with its token, and an account of type Client Device with full access. Both may only send. */
export const gateways = ['device', 'deviceUser'] as const;
/** This site's API tokens: one that reads, and one that may also upload. `otherToken` is the other site's, and may do both. */
export const tokens = ['token', 'uploadToken'] as const;
export const signedIn = [...staff, 'deviceUser', ...outsiders] as const;
export const everyone = [...signedIn, 'share', 'otherShare', 'device', ...tokens, 'otherToken', 'visitor'] as const;
