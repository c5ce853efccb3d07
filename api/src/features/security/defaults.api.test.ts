import { ENTITIES } from '@chordae/domain/entities/all.ts';
import { expect } from 'chai';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';

const PROVIDERS = '/api/entity/HL7ProviderEntity';

describe('an installation with no settings', () => {
  let clinic: Clinic;
  const accessKey = unique();
  before(async () => (clinic = await createClinic({ accessKey })));

  async function policyOf(path: string) {
    const { headers } = await clinic.admin.send('GET', path);
    expect(Object.fromEntries(headers), path).to.include({
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'SAMEORIGIN',
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'same-origin',
    });
    return headers.get('content-security-policy')?.split('; ') ?? [];
  }

  it('lets its pages run only their own scripts, and anything else none', async () => {
    const denied = ["base-uri 'none'", "frame-ancestors 'self'"];
    for (const page of ['/', '/admin/graphiql', '/viewer/any', '/studypage/a/b'])
      expect(await policyOf(page)).to.include.members([
        ...denied,
        "default-src 'self'",
        "object-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",
      ]);
    for (const other of ['/api/account/me', '/api/none', '/ConfidentialityAgreement.pdf']) {
      const policy = await policyOf(other);
      expect(policy).to.include.members([...denied, "default-src 'none'"]);
      expect(policy.join()).not.to.include('script-src');
    }
  });

  it('believes no X-Forwarded header', async () => {
    const { email: username, password } = clinic.doctor;
    const claims = { 'X-Forwarded-For': '192.0.2.7', 'X-Forwarded-Proto': 'https' };
    const api = new ApiClient(clinic.installation.url);
    const { headers } = await api.send('POST', '/api/authorization/login', { username, password }, claims);
    expect(headers.getSetCookie()[0]).to.match(/; samesite=lax; httponly$/);
    const { data } = await clinic.admin.get(`/api/entity/AuditEntity?userId=${clinic.doctor.id}&eventType=SIGN_IN`);
    expect(data.map(({ eventDetail }: any) => eventDetail)).to.eql(['From 127.0.0.1', 'From 127.0.0.1']);
  });

  it('refuses its own ports as a receiver’s, by address or by name', async () => {
    const { url, orthanc, dicomPort, hl7Port } = clinic.installation;
    const ports = [Number(new URL(url).port), Number(new URL(orthanc.url).port), dicomPort, hl7Port];
    const keys = { transport: 'S3', bucket: 'b', accessKeyId: 'a', secretAccessKey: 's' };
    const answers = await Promise.all([
      ...ports.flatMap((port) =>
        ['127.0.0.1', 'localhost'].map((host) => clinic.admin.send('POST', PROVIDERS, { name: 'Own', host, port })),
      ),
      clinic.admin.send('POST', PROVIDERS, { name: 'Own', ...keys, endpoint: orthanc.url }),
      clinic.admin.send('PUT', `/api/entity/SiteEntity/${clinic.site.id}`, { moAPIURL: orthanc.url }),
    ]);
    for (const { body } of answers) expect(body.message).to.include('belong to Chordae itself');
    const file = await clinic.admin.send('PUT', `/api/entity/SiteEntity/${clinic.site.id}`, { moAPIURL: 'file:///x' });
    expect(file.body.errors[0].field).to.equal('moAPIURL');
  });

  it('keeps no credential readable in the database', async () => {
    const keys = { accessKeyId: unique(), secretAccessKey: unique() };
    const { id } = await clinic.admin.post(PROVIDERS, { name: 'Keys', host: '127.0.0.1', port: 1, ...keys });
    const stored = JSON.stringify(
      await sql(clinic.installation, 'select s.*, p.* from hl7_providers p, sites s where p.id = ? and s.id = ?', [
        id,
        clinic.site.id,
      ]),
    );
    for (const secret of [accessKey, ...Object.values(keys)]) expect(stored).to.include(id).and.not.include(secret);
  });

  it('declares every field named like a credential as encrypted, unless it is a hash', () => {
    const plain = ENTITIES.filter(({ view }) => !view).flatMap(({ name, fields }) =>
      Object.entries(fields)
        .filter(([, { kind, sealed }]) => !sealed && (kind === 'text' || kind === 'longText'))
        .filter(([field]) => /(secret|pass(word|code)|token|(access|api|private)Key)(?!.*(Hash|Url)$)/i.test(field))
        .map(([field]) => `${name}.${field}`),
    );
    const hashedByArgon2 = ['UserEntity.password', 'ShareLinkEntity.passcode'];
    expect(plain).to.have.members(hashedByArgon2);
  });
});
