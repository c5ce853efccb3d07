import { expect } from 'chai';
import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { documentKey } from '../../api/src/features/documents/stored-files.ts';
import { ApiClient } from '../../test/support/api-client.ts';
import { createClinic, type Clinic } from '../../test/support/clinic.ts';
import { command, succeed } from '../../test/support/commands.ts';
import { sql } from '../../test/support/database.ts';
import { deliveryBecomes, signStudy, useProvider } from '../../test/support/deliveries.ts';
import { eventually } from '../../test/support/eventually.ts';
import { newIdentity, stills } from '../../test/support/files.ts';
import { freePortSettings, startInstallation, type OwnInstallation } from '../../test/support/installation.ts';
import { storescu, studyWithFiles } from '../../test/support/send-dicom.ts';
import { addSecondFactor, nextCodeOf } from '../../test/support/stand-ins/authenticator.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../test/support/stand-ins/hl7-receiver.ts';
import { answersAt, workingDay } from '../../test/support/working-day.ts';
import { freePort } from '../installation/ports.ts';
import { dump, Session } from './dump.ts';
import { manifestsIn } from './manifest.ts';

function flipLateByte(path: string) {
  const bytes = readFileSync(path);
  bytes[bytes.length - 20] ^= 1;
  writeFileSync(path, bytes);
}

/** But for the settings, where the backup and the restore each leave a note. */
async function rowsOf(databaseUrl: string) {
  using session = new Session(databaseUrl);
  const lines = await Array.fromAsync(dump(session));
  let table = '';
  return lines.filter((line) => (table = Array.isArray(line) ? table : line.table) !== 'settings');
}

// Each test goes on from the one before.
describe('backup, restore and verify', function () {
  this.bail(true);
  const late = newIdentity();
  let original: OwnInstallation;
  let clinic: Clinic;
  let scratch: string;
  let backups: string;
  let paths: string[];
  let answers: Record<string, any>;
  const onOriginal = () => ({ DATA_DIR: original.dataDir });
  const stored = (kind: string) =>
    globSync(`${kind}/*/*.gz`, { cwd: backups }).map((name) => `${name} ${statSync(join(backups, name)).ino}`);

  before(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'chordae backup é-'));
    backups = join(scratch, 'backups');
    original = await startInstallation();
    clinic = await createClinic({}, original);
    ({ paths } = await workingDay(clinic));
    answers = await answersAt(clinic.admin, paths);
  });
  after(async () => {
    await original.stop();
    rmSync(scratch, { recursive: true });
  });

  it('backs up a running installation, and tells its status page', async () => {
    expect(await succeed(['backup', backups], onOriginal())).to.include('No problems.');
    expect(stored('images')).to.have.length(4);
    expect(statSync(backups).mode & 0o777).to.equal(0o700);
    expect((await clinic.admin.get('/api/status')).backup).to.include({ folder: backups, problem: null });
  });

  it('refuses a folder that is not its own or would be lost, and shows the failure', async () => {
    const refusals = {
      [scratch]: 'holds other files',
      [join(original.dataDir, 'copy')]: 'inside the data folder',
      [join(scratch, 'unmounted/backups')]: 'Is its disk mounted?',
    };
    await Promise.all(
      Object.entries(refusals).map(async ([folder, words]) => {
        const { exitCode, output } = await command(['backup', folder], onOriginal());
        expect([exitCode, output.includes(words)], output).to.eql([1, true]);
      }),
    );
    const { concerns, backup } = await clinic.admin.get('/api/status');
    expect(concerns.map(({ key }) => key)).to.include('backup failed');
    expect(backup.taken).to.be.a('string');
  });

  it('refuses a key that is not the installation’s, with which no restore could start', async () => {
    const { exitCode, output } = await command(['backup', backups], { ...onOriginal(), SECRET_KEY: '0'.repeat(64) });
    expect([exitCode, output.includes('SECRET_KEY is not the key')], output).to.eql([1, true]);
  });

  it('backs up the rest beside a file that cannot be read, and keeps its name out of the alert', async () => {
    const unreadable = join(original.dataDir, 'Quillfeather.pdf');
    symlinkSync(unreadable, unreadable);
    const { exitCode, output } = await command(['backup', backups], onOriginal());
    rmSync(unreadable);
    expect([exitCode, output.includes(`${unreadable} cannot be read (ELOOP).`)], output).to.eql([1, true]);
    expect(manifestsIn(backups)).to.have.length(2);
    const { concerns } = await clinic.admin.get('/api/status');
    expect(JSON.stringify(concerns)).to.include('1 file could not be copied').and.not.include('Quillfeather');
  });

  it('copies only what is new, with an image that was accepted and not yet taken in, and keeps as many as asked', async () => {
    const before = [...stored('images'), ...stored('documents')];
    const oldChunks = stored('chunks');
    await original.stopPart('api');
    await storescu(original, clinic.site.aETitle, stills(1, late));
    await succeed(['backup', backups, '--keep=1'], onOriginal());
    const after = [...stored('images'), ...stored('documents')];
    expect(after)
      .to.include.members(before)
      .and.have.length(before.length + 1);
    expect(manifestsIn(backups)).to.have.length(1);
    expect(stored('chunks')).to.not.include.members(oldChunks);
  });

  it('restores every row, file and key into an empty folder, which then goes on working', async () => {
    const env = { DATA_DIR: join(scratch, 'restored') };
    await succeed(['restore', backups], env);
    const restored = await startInstallation({ env, admin: false, withoutApi: true });
    try {
      expect(await rowsOf(restored.databaseUrl)).to.eql(await rowsOf(original.databaseUrl));
      const folders = ({ dataDir }) => globSync('exchange/**', { cwd: dataDir }).toSorted();
      expect(folders(restored)).to.eql(folders(original)).and.include('exchange/out');
      await restored.startPart('api');
      const admin = await ApiClient.signIn(restored.url, original.admin);
      await studyWithFiles(admin, late.StudyInstanceUID, 1);
      expect(await answersAt(admin, paths)).to.containSubset(answers);
      const next = newIdentity();
      await storescu(restored, clinic.site.aETitle, stills(1, next));
      await studyWithFiles(admin, next.StudyInstanceUID, 1);
      expect(await succeed(['verify'], env)).to.include('Read 6 DICOM files and 7 documents.');
    } finally {
      await restored.stop();
    }
  });

  it('holds the messages that were on their way, until a person resends them', async () => {
    await original.startPart('api');
    const [bySocket, byFolder] = [await createClinic({}, original), await createClinic({}, original)];
    const port = await freePort();
    await sendReportsTo(bySocket, port);
    await useProvider(byFolder, { transport: 'FOLDER' });
    const [waiting, left] = [await signStudy(bySocket), await signStudy(byFolder)];
    await deliveryBecomes(bySocket, waiting, 'RETRYING');
    await deliveryBecomes(byFolder, left, 'AWAITING');
    await original.stopPart('api');
    const [env, later] = [{ DATA_DIR: join(scratch, 'held') }, join(scratch, 'later')];
    await succeed(['backup', later], onOriginal());
    expect(await succeed(['restore', later], env)).to.include('Held 2 sendings');
    const messageFiles = (cwd: string) => globSync('exchange/**/*.hl7', { cwd }).length;
    expect([messageFiles(original.dataDir), messageFiles(env.DATA_DIR)]).to.eql([1, 0]);

    const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)), port);
    const restored = await startInstallation({ env, admin: false });
    try {
      const admin = await ApiClient.signIn(restored.url, original.admin);
      await sql(restored, 'update jobs set runAt = utc_timestamp(3)');
      await eventually(async () => expect((await admin.get('/api/status')).jobs).to.eql([]));
      expect([receiver.messages.length, messageFiles(env.DATA_DIR)]).to.eql([0, 0]);
      const [held] = (await admin.get(`/api/entity/DeliveryEntity?studyId=${waiting}`)).data;
      expect(held.problem).to.include('Held after a restore');
      expect(JSON.stringify((await admin.get('/api/status')).undelivered))
        .to.include(waiting)
        .and.include(left);
      await admin.post(`/api/entity/DeliveryEntity/${held.id}/resend`);
      await eventually(() => expect(receiver.messages).to.have.length(1));
    } finally {
      receiver.close();
      await restored.stop();
    }
  });

  it('restores over nothing, and starts no folder whose restore was cut short', async () => {
    expect((await command(['restore', backups], onOriginal())).output).to.include('is not empty');
    const DATA_DIR = join(scratch, 'cut short');
    mkdirSync(DATA_DIR);
    writeFileSync(join(DATA_DIR, 'restore-unfinished'), '');
    expect((await command(['start'], { DATA_DIR, ...(await freePortSettings()) })).output).to.include('not finished');
  });

  it('finds a changed byte in a backup', async () => {
    const image = join(backups, globSync('images/*/*.gz', { cwd: backups })[0]);
    flipLateByte(image);
    const { exitCode, output } = await command(['verify', backups]);
    expect(exitCode).to.equal(1);
    expect(output).to.include(`${image} is damaged.`).and.include('Problems: 1.');
  });

  it('names each row whose image or signed report is missing or changed, and backs up the rest', async () => {
    const [first, second] = await sql(original, 'select reportId, pdfHash from rendered_reports order by id');
    const files = await sql(
      original,
      "select id, storeKey from study_files where fileType = 'DICOM_MEDIA' order by id",
    );
    const [uploaded] = files.slice(-1);
    const uuid = uploaded.storeKey.split('/')[1];
    flipLateByte(join(original.dataDir, 'orthanc', uuid.slice(0, 2), uuid.slice(2, 4), uuid));
    flipLateByte(join(original.dataDir, documentKey(first.pdfHash)));
    rmSync(join(original.dataDir, documentKey(second.pdfHash)));
    // Orthanc gives a recent file from its memory.
    original.killPart('orthanc');
    await eventually(() => expect(original.output()).to.include('Orthanc is running again.'));
    const [verified, copied] = await Promise.all([
      command(['verify'], onOriginal()),
      command(['backup', join(scratch, 'second')], onOriginal()),
    ]);
    expect([verified.exitCode, copied.exitCode]).to.eql([1, 1]);
    expect(verified.output)
      .to.include(`Study file ${uploaded.id}: its file has changed since it arrived.`)
      .and.include(`Signed report ${first.reportId}: its file ${first.pdfHash} does not have its recorded hash.`)
      .and.include(`Signed report ${second.reportId}: its file ${second.pdfHash} is missing.`)
      .and.include('Problems: 3.');
    expect(copied.output).to.include('Problems: 2.');
    expect(readdirSync(join(scratch, 'second/backups'))).to.have.length(1);
  });

  it('does not start without its key, and makes no new one', async () => {
    const [key, aside] = [join(original.dataDir, 'secret.key'), join(scratch, 'secret.key')];
    renameSync(key, aside);
    await original.startPart('api').catch(() => {});
    expect(original.output()).to.include('Put its secret.key back');
    expect([original.pidOf('api'), existsSync(key)]).to.eql([undefined, false]);
    renameSync(aside, key);
  });

  it('goes on under a new key once the operator gives the old one up, and lets nobody in more easily', async () => {
    const replace = (...args: string[]) => command(['replace-key', ...args], onOriginal());
    await original.startPart('api');
    const { secret, recoveryCodes } = await addSecondFactor(clinic.doctor);
    const siteKey = async () =>
      (await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}/accessKey`)).accessKey;
    const oldSiteKey = await siteKey();
    expect((await replace('--confirm')).output).to.include('has its key');
    rmSync(join(original.dataDir, 'secret.key'));
    expect(await siteKey()).to.equal(oldSiteKey);
    const [unconfirmed, tooEarly] = await Promise.all([replace(), replace('--confirm')]);
    expect(unconfirmed.output).to.include('add --confirm');
    expect(tooEarly.output).to.include('Stop every process');

    await original.stopPart('api');
    expect((await replace('--confirm')).output).to.include('The key is replaced');
    await original.startPart('api');
    expect(await siteKey()).to.not.equal(oldSiteKey);
    const api = new ApiClient(original.url);
    const { email: username, password } = clinic.doctor;
    expect((await api.send('POST', '/api/authorization/login', { username, password })).status).to.equal(401);
    const give = async (code?: string) => (await api.send('POST', '/api/authorization/second-factor', { code })).status;
    expect([await give(nextCodeOf(secret)), await give(recoveryCodes[0])]).to.eql([400, 204]);
    await eventually(async () => expect(await sql(original, 'select id from audits where hash is null')).to.eql([]));
    expect(await clinic.admin.get('/api/entity/AuditEntity/chain')).to.include({ fault: null });
    expect(await sql(original, "select id from audits where eventDetail like '%key was replaced%'")).to.have.length(1);
    await original.stopPart('api');
  });

  it('refuses the database and the backup of a newer release', async () => {
    await sql(original, "insert into mikro_orm_migrations (name) values ('9999-from-the-future')");
    const refusal = / is from a newer release of Chordae.*9999-from-the-future\. Nothing was changed/;
    await original.startPart('api').catch(() => {});
    expect(original.output()).to.match(refusal);
    expect(original.pidOf('api')).to.equal(undefined);

    const [path] = manifestsIn(backups);
    writeFileSync(path, readFileSync(path, 'utf8').replace('"migrations": [', '$&"9999-from-the-future",'));
    expect((await command(['restore', path], { DATA_DIR: join(scratch, 'never') })).output).to.match(refusal);
  });
});
