import type { Answer } from '../support/api-client.ts';
import type { RouteLine } from './lines.ts';
import { gateways, outsiders, staff, tokens, type Role, type Who } from './roles.ts';
import type { World } from './world.ts';

export const textOf = ({ body }: Answer): string =>
  Buffer.isBuffer(body) ? body.toString('latin1') : JSON.stringify(body);

export const among = (who: Who | undefined, role: Role) => Boolean(who?.includes(role));

/** What no answer to this caller may hold, whatever they asked. */
function keptFrom({ site, study, draft, otherStudy, there, users, marks, secrets }: World, role: Role, tells?: string) {
  const ofStudy = ({ id, fileId, uids }: World['study']) => [id, fileId, ...Object.values(uids)];
  const kept = tells === 'secret' ? [] : [...secrets];
  if (role === 'superAdmin') return kept;
  const ofThere = [marks.there, there.site.id, there.site.siteName, otherStudy.patientId, ...ofStudy(otherStudy)];
  if (!among([...outsiders, 'otherToken'], role)) kept.push(...ofThere, users.outsideDoctor.email);
  if (among(staff, role)) return kept;
  kept.push(marks.draft, users.doctor.email, users.scientist.name);
  if (among(tokens, role)) return kept;
  if (role === 'share') return [...kept, ...ofStudy(draft)];
  if (role === 'otherShare') return [...kept, ...ofStudy(study)];
  // A gateway is told the UIDs of what it has just sent.
  kept.push(marks.here, study.patientId, study.id, draft.id, ...(among(gateways, role) ? [] : ofStudy(study)));
  return among(gateways, role) || tells === 'siteName' ? kept : [...kept, site.id, site.siteName];
}

/** Gathers every departure from a table, so that one run names them all. */
export class Judge {
  readonly faults: string[] = [];
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  holds(isTrue: boolean, role: Role, call: string, fault: string) {
    if (!isTrue) this.faults.push(`${call}, as ${role}: ${fault}`);
  }

  leaksNothing(role: Role, call: string, answer: Answer, tells?: RouteLine['tells']) {
    const text = textOf(answer);
    const leaked = keptFrom(this.#world, role, tells).find((kept) => text.includes(kept));
    this.holds(!leaked, role, call, `leaks ${leaked} in ${text.slice(0, 200)}`);
    this.holds(answer.status < 500, role, call, `fails with ${text.slice(0, 200)}`);
  }

  gate(role: Role, call: string, answer: Answer, isAdmitted: boolean, tells?: RouteLine['tells']) {
    this.leaksNothing(role, call, answer, tells);
    const status = answer.body?.errors?.[0]?.extensions?.status ?? answer.status;
    const fault = `should be ${isAdmitted ? 'admitted' : 'refused'}, and got ${status} ${textOf(answer).slice(0, 200)}`;
    this.holds([401, 403, 404].includes(status) !== isAdmitted, role, call, fault);
  }
}
