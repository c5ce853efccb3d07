import { expect } from 'chai';
import { eventually } from '../../test/support/eventually.ts';
import { withoutValues } from './orthanc.ts';
import { Part } from './part.ts';
import { localUrl, readSettings, requireSharedParts } from './settings.ts';

describe('a supervised part', () => {
  it('fails to start with its last words', async () => {
    const definition = { name: 'It', isReady: async () => false, log: () => {} };
    const part = new Part({ ...definition, command: ['sh', '-c', 'echo Disk full >&2; exit 3'] }, () => {});
    expect(await part.start().catch(String)).to.equal('Error: It could not start.\n  Disk full');
  });

  it('is restarted more slowly each time that it dies at once', async () => {
    const told: string[] = [];
    const part = new Part({ name: 'It', command: ['false'], isReady: async () => true }, (line) => told.push(line));
    await part.start();
    const delays = () => told.flatMap((line) => /Restarting it in (.+) s/.exec(line)?.[1] ?? []);
    await eventually(() => expect(delays().slice(0, 3)).to.deep.equal(['0.5', '1', '2']));
    await part.stop();
  });
});

describe("Orthanc's log", () => {
  it('loses the values that a message quotes', () => {
    const head = 'E0102 10:00:00.123456 DicomMap.cpp:1300] ';
    const message = 'Store has failed because required tags (StudyInstanceUID) are missing for: PatientID=Smith';
    expect(withoutValues(head + message)).to.equal(`${head}Store has failed because required tags`);
    expect(withoutValues('   "PatientName" : "Smith"')).to.equal(undefined);
  });
});

describe('the settings', () => {
  it('have safe defaults', () => {
    expect(readSettings({}, '/data')).to.include({
      host: '127.0.0.1',
      port: 8080,
      dicomPort: 4242,
      hl7Port: 2575,
      dataDir: '/data',
    });
  });

  it('take a relative data folder from where the command was typed', () => {
    expect(readSettings({ DATA_DIR: 'here', INIT_CWD: '/srv' }, '/data').dataDir).to.equal('/srv/here');
  });

  it('refuse a bad or repeated port by name', () => {
    for (const port of ['80a', '0', '65536', '1e3'])
      expect(() => readSettings({ HL7_PORT: port }, '')).to.throw(/^HL7_PORT must/);
    expect(() => readSettings({ PORT: '4242' }, '')).to.throw('must all differ');
  });

  it('keep a process with a role from starting a database or an Orthanc of its own', () => {
    expect(() => requireSharedParts({ ROLE: 'worker', VALKEY_URL: 'x' })).to.throw(
      'needs DATABASE_URL and ORTHANC_URL.',
    );
    expect(() => requireSharedParts({ ORTHANC_URL: 'x' })).to.throw('needs ORTHANC_PASSWORD.');
    expect(() => requireSharedParts({})).not.to.throw();
  });

  it('give an address that this machine can reach', () => {
    expect(localUrl(readSettings({ HOST: '0.0.0.0' }, ''))).to.equal('http://127.0.0.1:8080');
    expect(localUrl(readSettings({ HOST: '::1' }, ''))).to.equal('http://[::1]:8080');
  });
});
