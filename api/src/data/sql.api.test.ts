import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { createClinic } from '../../../test/support/clinic.ts';
import { conditionSql, orderSql } from './sql.ts';

describe('the SQL of a query', () => {
  it('matches nothing with an empty list or choice, and everything with no condition', () => {
    expect([{ id: { $in: [] } }, { $or: [] }].map((where) => conditionSql(Patient, where))).to.eql(['false', 'false']);
    expect([{}, { $and: [] }].map((where) => conditionSql(Patient, where))).to.eql(['true', 'true']);
  });

  it('refuses a name, comparison or value that is not one of ours', () => {
    for (const where of [
      { 'id` or 1': 'x' },
      { constructor: 'x' },
      { name: { $regex: 'x' } },
      { name: { $ne: { text: '1 or 1' } } },
      { name: { $in: [['x']] } },
      { name: { $found: { text: 'select 1' } } },
      { name: { id: 'x' } },
    ])
      expect(() => conditionSql(Patient, where), JSON.stringify(where)).to.throw();
    expect(() => orderSql(Study, { 'patientId.name`, 1': 'asc' })).to.throw();
  });

  it('stores and finds any text as it was typed', async () => {
    const { admin, addStudy } = await createClinic();
    const { patient } = await addStudy();
    const pieces = fc.constantFrom(
      "'",
      '"',
      '\\',
      '?',
      '??',
      '`',
      '%',
      '_',
      '$1',
      ':id',
      '--',
      '/*',
      ';',
      'é',
      '😀',
      'a',
    );
    const texts = fc.array(pieces, { maxLength: 8 }).map((list) => `a${list.join('')}z`);
    await fc.assert(
      fc.asyncProperty(texts, async (lastName) => {
        await admin.put(`/api/entity/PatientEntity/${patient.id}`, { lastName });
        const conditions = [[{ path: 'lastName', value: [lastName] }], [{ path: 'siteId', value: [patient.siteId] }]];
        const { data } = await admin.post('/api/entity/PatientEntity/list', { conditions });
        expect(data.map((row: any) => row.lastName)).to.eql([lastName]);
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});
