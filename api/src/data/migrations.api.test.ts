import { expect } from 'chai';
import { sharedInstallation } from '../../../test/support/installation.ts';
import { connect } from './database.ts';

describe('the migrations', () => {
  it('build exactly the schema that the entities declare', async function () {
    // The comparison reads MariaDB's own catalogue.
    if (process.env.TEST_MYSQL) this.skip();
    const orm = await connect(sharedInstallation().databaseUrl);
    const drift = await orm.schema.getUpdateSchemaSQL({ wrap: false }).finally(() => orm.close());
    expect(drift.trim(), 'run `npm run migration -- <name>`').to.equal('');
  });
});
