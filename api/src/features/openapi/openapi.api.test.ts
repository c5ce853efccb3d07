import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv } from 'ajv';
import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { routeTable } from '../../platform/http/route-table.ts';
import { FEATURES } from '../all.ts';

describe('the OpenAPI document', () => {
  let clinic: Clinic;
  let document: any;
  before(async () => {
    clinic = await createClinic();
    document = await clinic.admin.get('/api/openapi.json');
  });

  it('is valid OpenAPI 3.1', async () => {
    expect(await new Validator().validate(document)).to.deep.equal({ valid: true });
  });

  it('has every route, and no other', () => {
    const described = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replaceAll(/\{\w+\}/g, ':')}`),
    );
    expect(described).to.have.members(
      routeTable(FEATURES).map(({ method, path }) => `${method} ${path.replaceAll(/:\w+/g, ':')}`),
    );
  });

  it('does not ask for what has a default', () => {
    const { content } = document.paths['/api/entity/SiteEntity/AddSitesToSiteGroup'].post.requestBody;
    expect(content['application/json'].schema.required).to.have.members(['SiteGroup', 'SiteIds']);
  });

  it('describes records as they are answered', async () => {
    const { patientId } = await clinic.addStudy({ dob: null });
    const [patient] = (await clinic.admin.get(`/api/entity/PatientEntity?id=${patientId}&derived=true`)).data;
    const ajv = new Ajv({ strict: false, validateFormats: false });
    for (const [name, record] of Object.entries({ PatientEntity: patient, SiteEntity: clinic.site })) {
      const schema = document.components.schemas[name];
      expect(ajv.validate(schema, record), ajv.errorsText()).to.equal(true);
      expect(Object.keys(schema.properties)).to.have.members(Object.keys(record));
    }
  });
});
