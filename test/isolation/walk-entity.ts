import { plural } from '@chordae/domain/counts.ts';
import { entityNamed } from '@chordae/domain/entities/all.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { camelName, pluralName } from '@chordae/domain/entities/model/wording.ts';
import type { Answer } from '../support/api-client.ts';
import { among, textOf, type Judge } from './judge.ts';
import type { EntityLine } from './lines.ts';
import { everyone, signedIn, type Role } from './roles.ts';
import type { World } from './world.ts';

interface Walk {
  world: World;
  judge: Judge;
  entity: Entity;
  line: EntityLine;
}

const rest = ({ world, entity }: Walk, role: Role, method: string, path: string, body?: unknown) =>
  world.callers[role].send(method, `/api/entity/${entity.name}${path}`, body);
const graph = ({ world }: Walk, role: Role, query: string, variables: object) =>
  world.callers[role].send('POST', '/api/graphql', { query, variables });

const writable = (entity: Entity, values: object) =>
  Object.fromEntries(
    Object.entries(values).filter(([name]) => !entity.fields[name]?.managed && !entity.fields[name]?.filled),
  );

async function read(walk: Walk, role: Role, id: string) {
  const { judge, entity, line } = walk;
  const mayRead = among(line.read, role);
  const finds = (call: string, answer: Answer, isFound: boolean) => {
    if (!among(signedIn, role)) return judge.gate(role, `${entity.name} ${call}`, answer, false);
    judge.leaksNothing(role, `${entity.name} ${call}`, answer);
    const fault = `should ${mayRead ? '' : 'not '}find it, and got ${textOf(answer).slice(0, 200)}`;
    judge.holds(isFound === mayRead && answer.status === 200, role, `${entity.name} ${call}`, fault);
  };

  const one = await rest(walk, role, 'GET', `/${id}`);
  judge.gate(role, `${entity.name} read`, one, mayRead);
  judge.holds(one.status !== 403, role, `${entity.name} read`, 'a record out of reach should look missing');
  for (const [action, who] of Object.entries(mayRead ? (line.actions ?? {}) : {})) {
    const fault = `is offered ${one.body.actions}`;
    judge.holds(one.body.actions?.includes(action) === among(who, role), role, `${entity.name} ${action}`, fault);
  }
  const secret = Object.keys(one.body).find((name) => entity.fields[name]?.secret);
  judge.holds(!secret, role, `${entity.name} read`, `answers ${secret}`);

  const list = await rest(walk, role, 'GET', `?id=${id}&titles=true`);
  finds('list', list, list.body.totalCount > 0 || list.body.data?.length > 0);
  const csv = await rest(walk, role, 'POST', '/export', { ids: [id] });
  finds('export', csv, textOf(csv).includes(id));
  const [single, count] = [camelName(entity), `count${pluralName(entity)}`];
  const query = `query($id: ID!) { ${single}(id: $id) { id } ${plural(single)}(ids: [$id]) { id } n: ${count}(ids: [$id]) }`;
  const graphed = await graph(walk, role, query, { id });
  finds('GraphQL', graphed, textOf(graphed).includes(id) || graphed.body.data?.n > 0);
}

/** The calls that make one kind of write: REST first, then those that lead to it. */
function writesOf(walk: Walk, role: Role) {
  const { entity } = walk;
  const name = pluralName(entity);
  return {
    create: [
      (values: object) => rest(walk, role, 'POST', '', values),
      (values: object) =>
        graph(walk, role, `mutation($in: ${entity.name}Input!) { saved: save${name}(inputs: [$in]) { id } }`, {
          in: writable(entity, values),
        }),
    ],
    update: [(id: string) => rest(walk, role, 'PUT', `/${id}`, {})],
    delete: [
      (id: string) => rest(walk, role, 'DELETE', `/${id}`),
      (id: string) => graph(walk, role, `mutation($id: ID!) { delete${name}(ids: [$id]) }`, { id }),
    ],
  };
}

/** One record of the entity, as every role, over REST, CSV and GraphQL. */
export async function walkEntity(world: World, judge: Judge, name: string, line: EntityLine) {
  const walk = { world, judge, line, entity: entityNamed(name)! };
  const make = async () => world.add(name, await line.values?.(world));
  const refused = (action: 'create' | 'update' | 'delete') => everyone.filter((role) => !among(line[action], role));

  const id = await (line.existing?.(world) ?? make());
  await Promise.all(everyone.map((role) => read(walk, role, id)));
  await Promise.all(
    everyone.map(async (role) => {
      const { update, delete: remove } = writesOf(walk, role);
      for (const write of update) judge.gate(role, `${name} update`, await write(id), among(line.update, role));
      if (among(line.delete, role)) return;
      for (const write of remove) judge.gate(role, `${name} delete`, await write(id), false);
    }),
  );
  await world.tidy();
  if (line.existing) return;

  const values = await world.valuesFor(name, await line.values?.(world));
  await Promise.all(
    refused('create').map(async (role) => {
      for (const write of writesOf(walk, role).create) judge.gate(role, `${name} create`, await write(values), false);
    }),
  );
  // The admitted take the two ways in turn.
  for (const [turn, role] of (line.create ?? []).entries()) {
    const answer = await writesOf(walk, role).create[turn % 2]!(values);
    const created = answer.body.id ?? answer.body.data?.saved?.[0]?.id;
    judge.holds(created, role, `${name} create`, `should be admitted, and got ${textOf(answer).slice(0, 300)}`);
    if (created) await world.remove(name, created);
  }
  await world.tidy();
  for (const [turn, role] of (line.delete ?? []).entries()) {
    judge.gate(role, `${name} delete`, await writesOf(walk, role).delete[turn % 2]!(await make()), true);
    await world.tidy();
  }
}
