import type { AccessLevel, UserType } from '../entities/choices.ts';
import type { Actor, People, ShareActor, TokenActor, UserActor } from './actor.ts';

/** A row matches when each named field holds one of the listed values. */
export type Match = Record<string, readonly (string | boolean | null)[]>;
/** The rows that an actor may act on: those that fit any of the matches. `[]` is none and `[{}]` is all. */
export type Reach = Match[];
export type Rule = ((user: UserActor) => Reach) & {
  forShare?: (link: ShareActor) => Match;
  forToken?: (token: TokenActor) => Match;
};

const ALL: Reach = [{}];

export const everyUser: Rule = () => ALL;
export const superAdmins: Rule = (user) => (user.superAdmin ? ALL : []);

interface StaffFilter {
  level?: AccessLevel;
  types?: readonly UserType[];
  /** The field that holds the site's id. */
  field?: string;
}

/** Staff, on the rows of the sites that they have been given. Being a super admin adds nothing here. */
export function staff({ level, types, field = 'siteId' }: StaffFilter = {}): Rule {
  return (user) => {
    if (types && !types.some((type) => type === user.userType)) return [];
    const siteIds = user.sites.filter((site) => !level || site.accessLevel === level).map((site) => site.siteId);
    return siteIds.length > 0 ? [{ [field]: siteIds }] : [];
  };
}

/** The rows whose field holds the user's own id. */
export function own(field: string): Rule {
  return (user) => [{ [field]: [user.id] }];
}

export function ofTypes(...types: UserType[]): Rule {
  return (user) => (types.some((type) => type === user.userType) ? ALL : []);
}

/** A site admin, on the accounts of their sites' users. */
export function people(which: keyof People): Rule {
  return (user) => (user.people?.[which].length ? [{ id: user.people[which] }] : []);
}

export function matching(match: Match): Rule {
  return () => [match];
}

export function anyOf(...rules: Rule[]): Rule {
  return (user) => rules.flatMap((rule) => rule(user));
}

export function allOf(...rules: Rule[]): Rule {
  return (user) =>
    rules.reduce((reach, rule) => reach.flatMap((left) => rule(user).map((right) => intersect(left, right))), ALL);
}

function intersect(left: Match, right: Match): Match {
  const both = { ...right, ...left };
  for (const [field, values] of Object.entries(left)) {
    both[field] = values.filter((value) => right[field]?.includes(value) ?? true);
  }
  return both;
}

/** The rule, and for a share link the rows that match. It holds only as an action's outermost rule. */
export function orShared(rule: Rule, forShare: (link: ShareActor) => Match): Rule {
  return Object.assign((user: UserActor) => rule(user), { forShare });
}

/** The same for an API token, by default on the rows of its site. It may stand outside `orShared`. */
export function orToken(rule: Rule, forToken: Rule['forToken'] = ({ siteId }) => ({ siteId: [siteId] })): Rule {
  return Object.assign((user: UserActor) => rule(user), { forShare: rule.forShare, forToken });
}

export const siteReaders: Rule = anyOf(superAdmins, staff());
export const siteEditors: Rule = anyOf(superAdmins, staff({ level: 'FULL_ACCESS' }));
export const clinicians: Rule = staff({ level: 'FULL_ACCESS', types: ['REPORTING_DOCTOR', 'CARDIAC_SCIENTIST'] });
export const reportingDoctors: Rule = staff({ level: 'FULL_ACCESS', types: ['REPORTING_DOCTOR'] });

/** Those who see a site's administration. The field holds the site's id. */
export const siteAdmins = (field?: string): Rule => anyOf(superAdmins, staff({ types: ['SITE_ADMIN'], field }));
/** Those who run a site. */
export const siteManagers = (field?: string): Rule =>
  anyOf(superAdmins, staff({ level: 'FULL_ACCESS', types: ['SITE_ADMIN'], field }));

/** One rule for all four of an entity's plain rights. */
export const keptBy = (rule: Rule): Record<'read' | 'create' | 'update' | 'delete', Rule> => ({
  read: rule,
  create: rule,
  update: rule,
  delete: rule,
});

export function reachOf(actor: Actor, rule: Rule | undefined): Reach {
  if (actor.kind === 'system') return ALL;
  if (actor.kind === 'share') return rule?.forShare ? [rule.forShare(actor)] : [];
  if (actor.kind === 'token') return rule?.forToken ? [rule.forToken(actor)] : [];
  return actor.kind === 'user' && rule ? rule(actor) : [];
}

export function reaches(reach: Reach, row: Readonly<Record<string, unknown>>): boolean {
  return reach.some((match) =>
    Object.entries(match).every(([field, values]) => values.some((value) => value === row[field])),
  );
}
