import { expect } from 'chai';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { answers } from '../../../../scripts/installation/answers.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { startInstallation, type OwnInstallation } from '../../../../test/support/installation.ts';
import { startMailbox } from '../../../../test/support/stand-ins/mailbox.ts';
import { workingDay } from '../../../../test/support/working-day.ts';

const METRICS_TOKEN = 'a-token-for-prometheus-alone';

describe('operating', () => {
  let installation: OwnInstallation;
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  let clinic: Clinic;
  let day: Awaited<ReturnType<typeof workingDay>>;
  const alert = (subject: RegExp) => mailbox.take(installation.admin.email, subject);
  const scrape = (token = METRICS_TOKEN) =>
    fetch(`${installation.url}/metrics`, { headers: { Authorization: `Bearer ${token}` } });
  const logged = () =>
    installation
      .output()
      .split('\n')
      .flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));

  before(async () => {
    mailbox = await startMailbox();
    const mail = { SMTP_URL: mailbox.url, MAIL_FROM: 'chordae@hospital.example', PUBLIC_URL: 'http://echo.example' };
    const watching = { LOG_LEVEL: 'debug', ALERT_CHECK_SECONDS: '0.3', SHUTDOWN_SECONDS: '25', METRICS_TOKEN };
    installation = await startInstallation({ env: { ...mail, ...watching } });
    clinic = await createClinic({}, installation);
    day = await workingDay(clinic);
  });
  after(async () => {
    await installation.stop();
    await mailbox.stop();
  });

  it('logs a request under the id that its answer carries, by its pattern and user', async () => {
    const { headers } = await clinic.doctor.api.send('GET', `/api/entity/StudyEntity/${day.studyId}/report`);
    const requestId = headers.get('X-Request-Id');
    const line = await eventually(() => logged().find((each) => each.requestId === requestId) ?? expect.fail());
    expect(line).to.include({ route: 'GET /api/entity/StudyEntity/:id/report', status: 200, user: clinic.doctor.id });
  });

  it('gives metrics to the holder of the token alone', async () => {
    expect((await scrape('another')).status).to.equal(401);
    expect((await clinic.admin.send('GET', '/metrics')).status).to.equal(401);
    const answer = await scrape();
    expect(answer.headers.get('Content-Type')).to.include('text/plain').and.include('version=0.0.4');
    const lines = (await answer.text()).split('\n');
    expect(lines).to.include.members([
      'chordae_part_up{part="orthanc"} 1',
      'chordae_processes 1',
      'chordae_undelivered 0',
      'chordae_last_backup_timestamp_seconds 0',
      'chordae_jobs{kind="deliverReport",state="failed"} 0',
      'chordae_job_duration_seconds_count{kind="deliverReport",outcome="done"} 2',
      'chordae_request_duration_seconds_count{route="POST /api/entity/StudyEntity/:id/report",status="200"} 2',
    ]);
  });

  it('shows and mails a quiet cart, until it is forgotten', async () => {
    await sql(installation, 'update site_senders set lastHeard = utc_timestamp() - interval 145 hour');
    const words = `The cart TESTCART of ${clinic.site.siteName} has been quiet for 6 days.`;
    expect((await alert(/TESTCART/)).text)
      .to.include(words)
      .and.include('http://echo.example/status');
    const { quietSenders } = await clinic.admin.get('/api/status');
    await clinic.admin.delete(`/api/status/senders/${quietSenders[0].id}`);
    await eventually(async () => expect((await alert(/./)).text).to.include(`No longer so:\n- ${words}`));
  });

  it('shows and mails a rejected report, naming no patient', async () => {
    const receiver = await startScriptedReceiver(({ socket, controlId }) =>
      socket.write(ack('AR', controlId, 'Quillfeather is unknown')),
    );
    await sendReportsTo(clinic, receiver.port);
    const studyId = await signStudy(clinic, { lastName: 'Quillfeather' });
    expect((await alert(/1 delivery failed/)).text).to.not.include('Quillfeather');
    const { undelivered } = await clinic.admin.get('/api/status');
    expect(undelivered.latest).to.containSubset([{ studyId, hasFailed: true, siteName: clinic.site.siteName }]);
    receiver.close();
  });

  it('lets a request and a job that are under way finish when it is stopped', async () => {
    const receiver = await startScriptedReceiver();
    await sendReportsTo(clinic, receiver.port);
    const studyId = await signStudy(clinic);
    const message = await eventually(() => receiver.messages[0] ?? expect.fail());
    const headers = { ...clinic.admin.headers, 'Content-Type': 'application/json', Expect: '100-continue' };
    const saving = request(`${installation.url}/api/entity/SiteEntity/${clinic.site.id}`, { method: 'PUT', headers });
    await once(saving, 'continue');

    const stopped = installation.stopPart('api');
    while (await answers(`${installation.url}/api/health`)) await pause(20);
    const [answer] = await once(saving.end('{"siteName":"Saved while stopping"}'), 'response');
    expect([answer.resume().statusCode, answer.headers.connection]).to.eql([200, 'close']);
    message.socket.write(ack('AA', message.controlId));
    await stopped;
    receiver.close();

    const statuses = await sql(installation, 'select status, attempts from deliveries where studyId = ?', [studyId]);
    expect(statuses).to.eql([{ status: 'DELIVERED', attempts: 1 }]);
    expect(await sql(installation, 'select id from processes')).to.eql([]);
    await installation.startPart('api');
  });

  it('mails that the database is down without its help, and answers 503 meanwhile', async () => {
    await clinic.admin.post('/api/status/testAlert');
    await alert(/A test of the alerts/);
    await installation.stopPart('mariadb');
    const { status, body } = await clinic.admin.send('GET', '/api/entity/PatientEntity?lastName=Quillfeather');
    expect([status, body.code]).to.eql([503, 'DATABASE_DOWN']);
    expect(await (await scrape()).text()).to.include('chordae_part_up{part="database"} 0');
    await alert(/database cannot be/);
    await installation.startPart('mariadb');
    await eventually(async () => expect((await alert(/./)).text).to.match(/No longer so:\n- The database/));
  });

  it('has let no patient data and no key into any log or metric, even when calls failed', async () => {
    const { admin, site } = clinic;
    await admin.send('GET', '/patientprofile/Quillfeather?shareKey=Ottoline');
    await admin.send('POST', '/api/entity/PatientEntity', Buffer.from('{Quillfeather'), {
      'Content-Type': 'application/json',
    });
    await sql(installation, "alter table patients add constraint broken check (lastName <> 'Ottoline')");
    const patient = {
      siteId: site.id,
      patientId: 'X',
      name: 'O',
      firstName: 'O',
      lastName: 'Ottoline',
      dob: '1948-11-23',
    };
    const { status, headers, body } = await admin.send('POST', '/api/entity/PatientEntity', {
      ...patient,
      gender: 'MALE',
    });
    const requestId = headers.get('X-Request-Id');
    expect([status, body.message.includes(requestId)]).to.eql([500, true]);
    await eventually(() => expect(logged()).to.containSubset([{ requestId, level: 'error', msg: 'A request failed' }]));

    const files = globSync(join(installation.dataDir, 'logs/*')).map((path) => readFileSync(path, 'utf8'));
    const everything = [installation.output(), ...files, await (await scrape()).text()].join('\n').toLowerCase();
    const keys = [installation.admin.password, installation.orthanc.password, METRICS_TOKEN, ...admin.cookies.values()];
    expect([files.length, logged().length > 50]).to.eql([2, true]);
    for (const word of [...day.privateWords, ...keys])
      expect(everything.includes(word.toLowerCase()), word).to.equal(false);
  });
});
