import { expect } from 'chai';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newCertificate } from '../../../../test/support/certificates.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { amend, deliveriesOf, deliveryBecomes, signStudy, useProvider } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { hasS3Server, startS3Server } from '../../../../test/support/stand-ins/s3-server.ts';

const PROVIDERS = '/api/entity/HL7ProviderEntity';
const controlIdOf = (message: string) => message.split('|')[9]!;
const ackFile = (code: string, controlId: string) => ack(code, controlId).slice(1, -2).replaceAll('\r', '\r\n');

describe('an HL7 provider', () => {
  let clinic: Clinic;
  beforeEach(async () => void (clinic = await createClinic()));
  const obstacleOf = async ({ id }: { id: string }) => (await clinic.admin.post(`${PROVIDERS}/${id}/test`)).problem;

  async function watchedFolder(settings = {}) {
    const name = unique();
    const provider = await useProvider(clinic, {
      transport: 'FOLDER',
      outFolder: `${name}/out`,
      ackFolder: `${name}/ack`,
      ...settings,
    });
    const [out, answers] = ['out', 'ack'].map((each) => join(clinic.installation.dataDir, 'exchange', name, each)) as [
      string,
      string,
    ];
    const collect = () => {
      const [file = '', ...others] = readdirSync(out);
      expect(others).to.deep.equal([]);
      expect(statSync(join(out, file)).mode & 0o777).to.equal(0o660);
      const message = readFileSync(join(out, file), 'latin1');
      rmSync(join(out, file));
      return message;
    };
    return { provider, out, answers, collect };
  }

  it('over TLS sends only to a receiver whose certificate it trusts', async () => {
    const { key, cert } = newCertificate();
    const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)), 0, {
      key,
      cert,
    });
    try {
      const provider = await sendReportsTo(clinic, receiver.port, { tls: true });
      expect(await obstacleOf(provider)).to.match(/certificate is not trusted/);
      const id = await signStudy(clinic);
      await deliveryBecomes(clinic, id, 'RETRYING');
      expect(receiver.messages).to.deep.equal([]);
      await clinic.admin.put(`${PROVIDERS}/${provider.id}`, {
        trustedCertificate: cert,
      });
      await deliveryBecomes(clinic, id, 'DELIVERED');
    } finally {
      receiver.close();
    }
  });

  it('by folder waits for its own ACK file, and keeps a correction back until the original is collected', async () => {
    const { answers, collect } = await watchedFolder();
    const id = await signStudy(clinic);
    await deliveryBecomes(clinic, id, 'AWAITING');
    await amend(clinic, id);
    await deliveryBecomes(clinic, id, 'RETRYING');
    const original = collect();
    await deliveryBecomes(clinic, id, 'AWAITING');
    const correction = collect();
    expect([original, correction].map((message) => /\|CUS\|(\w)/.exec(message)?.[1])).to.deep.equal(['F', 'C']);

    writeFileSync(join(answers, 'theirs.hl7'), ackFile('AA', 'SOMEONE-ELSE'));
    writeFileSync(
      join(answers, 'batch.hl7'),
      `\uFEFF${ackFile('AA', controlIdOf(original))}${ackFile('CA', controlIdOf(correction))}`,
    );
    await deliveryBecomes(clinic, id, 'RECEIVED');
    writeFileSync(join(answers, 'last.ack'), ackFile('AA', controlIdOf(correction)));
    await deliveryBecomes(clinic, id, 'DELIVERED');
    await eventually(() => expect(readdirSync(answers)).to.deep.equal(['theirs.hl7']));
  });

  it('by folder fails without an ACK in time, and still takes a late one', async () => {
    const { answers, collect } = await watchedFolder({ ackWithinHours: 0 });
    const id = await signStudy(clinic);
    await deliveryBecomes(clinic, id, 'FAILED');
    writeFileSync(join(answers, 'late.hl7'), ackFile('AA', controlIdOf(collect())));
    await deliveryBecomes(clinic, id, 'DELIVERED');
  });

  it('ends the delays of its messages once it is back', async () => {
    const { provider, out } = await watchedFolder();
    rmSync(out, { recursive: true });
    expect(await obstacleOf(provider)).to.equal('The folder cannot be written to (ENOENT).');
    const id = await signStudy(clinic);
    await deliveryBecomes(clinic, id, 'RETRYING');
    const delay = 'update jobs set runAt = utc_timestamp() + interval 1 hour where lane = ? and not running';
    await eventually(async () => {
      await sql(clinic.installation, delay, [provider.id]);
      const [job] = (await clinic.admin.get(`/api/entity/JobEntity?lane=${provider.id}`)).data;
      expect(Date.parse(job.runAt) - Date.now()).to.be.above(3_000_000);
    });
    mkdirSync(out);
    await deliveryBecomes(clinic, id, 'AWAITING');
  });

  it('by bucket puts the message in S3 and reads the answer there, with its key kept sealed', async function () {
    if (!hasS3Server()) this.skip();
    const { client, settings, close } = await startS3Server();
    const provider = await useProvider(clinic, { transport: 'S3', ...settings });
    try {
      expect(await obstacleOf(provider)).to.equal(null);
      const stored = await sql(clinic.installation, 'select * from hl7_providers where id = ?', [provider.id]);
      expect(JSON.stringify([provider, stored])).not.to.contain(settings.secretAccessKey);
      const id = await signStudy(clinic);
      await deliveryBecomes(clinic, id, 'AWAITING');
      const Bucket = settings.bucket;
      const { Key } = (await client.listObjectsV2({ Bucket, Prefix: 'out/' })).Contents![0]!;
      const message = await (await client.getObject({ Bucket, Key })).Body!.transformToString();
      await client.putObject({ Bucket, Key: 'ack/1.hl7', Body: ackFile('AA', controlIdOf(message)) });
      await deliveryBecomes(clinic, id, 'DELIVERED');
      expect((await deliveriesOf(clinic, id))[0].history.map(({ status }: any) => status)).to.deep.equal([
        'AWAITING',
        'DELIVERED',
      ]);
      await clinic.admin.put(`${PROVIDERS}/${provider.id}`, { bucket: 'missing' });
      expect(await obstacleOf(provider)).to.equal('The bucket cannot be used (NoSuchBucket).');
    } finally {
      await close();
    }
  });

  for (const [settings, field] of [
    [{ transport: 'MLLP', host: 'hl7.example' }, 'port'],
    [{ transport: 'S3' }, 'bucket'],
    [{ transport: 'FOLDER', ackFolder: '../documents' }, 'ackFolder'],
    [{ transport: 'FOLDER', ackFolder: '/etc' }, 'ackFolder'],
    [{ transport: 'FOLDER', outFolder: 'same', ackFolder: 'same' }, 'ackFolder'],
    [{ transport: 'FOLDER', trustedCertificate: 'a certificate' }, 'trustedCertificate'],
  ] as const) {
    it(`is refused as ${JSON.stringify(settings)}`, async () => {
      const { status, body } = await clinic.admin.send('POST', PROVIDERS, { name: 'Faulty', ...settings });
      expect([status, body.errors[0].field]).to.deep.equal([400, field]);
    });
  }
});
