import { ENTITIES } from '@chordae/domain/entities/all.ts';
import { expect } from 'chai';
import { FEATURES } from '../../api/src/features/all.ts';
import { entities } from '../../api/src/features/entities/feature.ts';
import { routeKey, routeTable } from '../../api/src/platform/http/route-table.ts';
import { TABLES } from './all-tables.ts';

const WHERE = 'to your file in test/isolation/tables/ (see docs/testing.md)';
const keyOf = (line: string) => routeKey(...(line.split(' ') as [string, string]));

describe('the tables of who may do what', () => {
  const routes = routeTable(FEATURES);
  const written = TABLES.flatMap(([, table]) => Object.keys(table.routes ?? {}));
  const entityLines = TABLES.flatMap(([, table]) => Object.entries(table.entities ?? {}));

  it('have a line for every route, and every route declares who may call it', () => {
    // An entity's line stands for its list, export and record calls, whichever feature answers them.
    const generic = entities.routes!.filter(({ path }) => /Entity(\/(list|export|delete|:id))?$/.test(path));
    const covered = new Set([...written.map(keyOf), ...generic.map(({ method, path }) => routeKey(method, path))]);
    const lacking = routes.filter(({ method, path, access }) => !access || !covered.has(routeKey(method, path)));
    const lines = lacking.map(({ method, path }) => `  '${method} ${path}': <who>,`);
    if (lines.length > 0) expect.fail(`Add these under "routes" ${WHERE}:\n${lines.join('\n')}`);
  });

  it('have a line for every entity, with each of its actions', () => {
    const lines = ENTITIES.flatMap(({ name, rights }) => {
      const own = entityLines.filter(([entity]) => entity === name).flatMap(([, line]) => line);
      if (own.length === 0) return [`  ${name}: ${rights.read ? '{ read: <who>, … }' : "'internal'"},`];
      const named = own.flatMap((line) => (line === 'internal' ? [] : Object.keys(line.actions ?? {})));
      const lacking = Object.keys(rights).filter(
        (action) => !['read', 'create', 'update', 'delete', ...named].includes(action),
      );
      return lacking.map((action) => `  ${name}: { actions: { ${action}: <who> } },`);
    });
    if (lines.length > 0) expect.fail(`Add these under "entities" ${WHERE}:\n${lines.join('\n')}`);
  });

  it('name nothing that does not exist', () => {
    const keys = new Set(routes.map(({ method, path }) => routeKey(method, path)));
    expect(written.filter((line) => !keys.has(keyOf(line)))).to.eql([]);
    expect(entityLines.map(([name]) => name).filter((name) => !ENTITIES.some((one) => one.name === name))).to.eql([]);
  });
});
