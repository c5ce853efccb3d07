import { PDFDocument } from '@cantoo/pdf-lib';
import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { createClinic, type Clinic, type TestUser } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { pagesOf, studyPath, uploadTestData } from '../../../../test/support/holter.ts';
import { pictureFile } from '../../../../test/support/report-files.ts';
import { CONFIRM, postReport, reportPath } from '../../../../test/support/reports.ts';
import { makePdf } from '../../../../test/support/study-documents.ts';
import { scratchFolder } from '../../adapters/programs.ts';

const AWAITING = 'AWAITING_CARDIOLOGIST_CONFIRMATION';
const PENDING = 'CARDIOLOGIST_CHANGES_PENDING';
const AMENDED = { reportStatus: 'CONFIRMED_HOLTER' };

describe('Holter-like studies', () => {
  let clinic: Clinic, doctor: TestUser, scientist: TestUser, clerk: TestUser;
  let receiver: Awaited<ReturnType<typeof startScriptedReceiver>>;
  before(async () => {
    clinic = await createClinic({ primaryContactNumber: '(07) 5550 0199' });
    ({ doctor } = clinic);
    [scientist, clerk] = [await clinic.addUser('CARDIAC_SCIENTIST'), await clinic.addUser('SITE_USER')];
    receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)));
    await sendReportsTo(clinic, receiver.port);
  });
  after(() => receiver.close());

  const addHolter = (studyType = 'HOLTERTWENTYFOURHR') => clinic.addStudy({}, { studyType });
  const statusOf = async (id: string) => (await doctor.api.get(studyPath(id))).reportStatus;
  const threadOf = async (id: string) => (await doctor.api.get(`${studyPath(id)}/correspondence`)).data;
  const say = (user: TestUser, id: string, body: object) =>
    user.api.send('POST', `${studyPath(id)}/correspondence`, body);
  const pdfOf = (id: string): Promise<Buffer> => doctor.api.get(`${studyPath('HolterPdf')}/${id}`);
  const withData = async (pdf?: Buffer) => {
    const study = await addHolter();
    expect(
      (await uploadTestData(scientist.api, study.id, pdf ?? (await makePdf('Sam Sample, first')))).status,
    ).to.equal(200);
    return study;
  };
  async function delivered(id: string, number = 1) {
    const ours = () => receiver.messages.filter(({ field }) => field('OBR', 3).startsWith(id));
    await eventually(
      async () => expect([ours().length, await statusOf(id)]).to.eql([number, 'CONFIRMED_AND_COPIED']),
      60_000,
    );
    const message = ours().at(-1)!;
    return { ...message, pdf: Buffer.from(/Base64\^([^|]+)/.exec(message.text)![1]!, 'base64') };
  }

  it('go from test data, through requested changes, to one signed PDF that is delivered', async () => {
    const { id, reportStatus } = await addHolter();
    expect(reportStatus).to.equal('NOT_REPORTED_HOLTER');
    const upload = await uploadTestData(clerk.api, id, await makePdf('SAMPLE, Sam', { pages: 3 }), {
      urgent: 'true',
      fileName: 'day.pdf',
    });
    expect(upload.body).to.include({ reportStatus: AWAITING, notice: null });
    const firstPage = await sharp(await doctor.api.get(`/api/files/${upload.body.studyFileId}/firstPage`)).metadata();
    expect(firstPage).to.include({ format: 'jpeg', height: 1700 });
    await postReport(scientist.api, id, { isAutosave: true }, 'Sinus rhythm.');
    expect(await statusOf(id)).to.equal(AWAITING);
    expect(pagesOf(await pdfOf(id)).map((page) => page.includes('NOT CONFIRMED'))).to.eql([true, true, true, true]);

    expect((await postReport(scientist.api, id, { reportStatus: PENDING })).status).to.equal(403);
    await postReport(doctor.api, id, { reportStatus: PENDING, correspondence: 'Count the pauses.' });
    await postReport(scientist.api, id, { reportStatus: 'PROVISIONAL' });
    expect(await statusOf(id)).to.equal(PENDING);
    await say(scientist, id, { reportStatus: AWAITING, correspondence: 'There are none.' });
    expect((await postReport(scientist.api, id, AMENDED)).status).to.equal(403);
    expect((await postReport(doctor.api, id, AMENDED)).status).to.equal(200);

    const message = await delivered(id);
    expect([message.field('OBR', 24), message.field('OBR', 25)]).to.eql(['EC', 'F']);
    const [report, ...testData] = pagesOf(message.pdf);
    expect(report).to.include('24-Hour Holter Monitor').and.include('URGENT').and.include('(3 pages) follows');
    expect(report).not.to.include('Count the pauses');
    expect(testData.map((page) => page.trim())).to.eql([1, 2, 3].map((page) => `SAMPLE, Sam, page ${page}`));
    expect(message.pdf.equals(await pdfOf(id))).to.equal(true);
    expect(String(await doctor.api.get(`${studyPath('TestDataPDF')}/${id}`))).to.equal(message.pdf.toString('base64'));
    for (const path of [studyPath('TestDataTXT'), '/api/entity/HolterReportEntity/DownloadTXT'])
      expect(String(await doctor.api.get(`${path}/${id}`))).to.include('1. Sinus rhythm.');
    expect(
      (await threadOf(id)).map((step: any) => [step.event, step.reportStatus, step.authorName, step.correspondence]),
    ).to.eql([
      ['TEST_DATA', AWAITING, clerk.name, null],
      ['CHANGES_REQUESTED', PENDING, doctor.name, 'Count the pauses.'],
      ['SUBMITTED', AWAITING, scientist.name, 'There are none.'],
      ['CONFIRMED', 'CONFIRMED_HOLTER', doctor.name, null],
    ]);
    expect((await say(doctor, id, { reportStatus: PENDING })).status).to.equal(409);
  });

  it('are confirmed by amended test data only when a reporting doctor uploads it', async () => {
    const { id } = await addHolter('EVENT_MONITOR');
    const fromScientist = await uploadTestData(scientist.api, id, await makePdf('Sample, first'), AMENDED);
    expect(fromScientist.body).to.include({
      reportStatus: AWAITING,
      notice: 'It awaits confirmation by a reporting doctor.',
    });
    await uploadTestData(doctor.api, id, await makePdf('Sample, second'), AMENDED);
    const first = await delivered(id);
    expect(pagesOf(first.pdf).join()).to.include('The findings are in the test data.').and.include('second, page 1');

    // The signed version stays current while another's upload waits, and discarding puts its test data back.
    await uploadTestData(scientist.api, id, await makePdf('Sample, third'), AMENDED);
    expect(await statusOf(id)).to.equal(AWAITING);
    expect((await pdfOf(id)).equals(first.pdf)).to.equal(true);
    await doctor.api.delete(`${reportPath(id)}/amendment`);
    expect(await statusOf(id)).to.equal('CONFIRMED_AND_COPIED');
    expect((await doctor.api.get(`${studyPath(id)}/documents`)).totalCount).to.equal(2);

    await uploadTestData(doctor.api, id, await makePdf('Sample, fourth'), AMENDED);
    const second = await delivered(id, 2);
    expect(second.field('OBR', 25)).to.equal('C');
    expect(pagesOf(second.pdf).join())
      .to.include('AMENDED REPORT')
      .and.include('fourth, page 1')
      .and.not.include('second, page');
  });

  it('are edited by staff with full access, the assigned doctor among them, and amended only by the one who signed', async () => {
    const namesake = await clinic.addUser('REPORTING_DOCTOR', 'FULL_ACCESS', { name: doctor.name });
    const reader = await clinic.addUser('SITE_USER', 'VIEW_ONLY');
    const [{ id }, echo] = [await withData(), await clinic.addStudy()];
    await doctor.api.put(studyPath(id), { assignedDoctorId: doctor.id });
    const saves = async (studyId: string, ...users: TestUser[]) => {
      const statuses = [];
      for (const { api } of users) statuses.push((await postReport(api, studyId, { isAutosave: true })).status);
      return statuses;
    };
    expect(await saves(id, doctor, scientist, clerk, reader)).to.eql([200, 200, 200, 403]);
    expect(await saves(echo.id, clerk)).to.eql([403]);
    expect((await say(reader, id, { correspondence: 'Hello' })).status).to.equal(403);
    expect((await uploadTestData(reader.api, id, await makePdf())).status).to.equal(403);
    expect((await uploadTestData(doctor.api, echo.id, await makePdf())).body.code).to.equal('NOT_HOLTER');
    expect((await postReport(doctor.api, echo.id, { reportStatus: PENDING })).status).to.equal(400);

    await postReport(doctor.api, id, CONFIRM, 'Sinus rhythm.');
    expect(await saves(id, namesake, scientist, clerk, doctor)).to.eql([403, 403, 403, 200]);
  });

  it('are signed by holterReportSignature as a POST, by a doctor, and only as they were seen', async () => {
    const { id } = await withData();
    const signing = async () => `/holterReportSignature?reportId=${(await threadOf(id)).at(-1).id}`;
    const outdated = await signing();
    const seen = await doctor.api.get(reportPath(id));
    await uploadTestData(scientist.api, id, await makePdf('Sample, second'));
    expect((await doctor.api.send('POST', outdated)).body.code).to.equal('REPORT_OUTDATED');
    seen.reportDataGenerated.conclusions.push({ sentence: 'Sinus rhythm.' });
    expect((await doctor.api.send('POST', reportPath(id), { ...seen, ...CONFIRM })).body.code).to.equal(
      'BASIS_CHANGED',
    );

    const path = await signing();
    await doctor.api.send('GET', path);
    expect((await doctor.api.send('POST', path, undefined, { 'X-XSRF-TOKEN': '' })).status).to.equal(403);
    expect((await scientist.api.send('POST', path)).status).to.equal(403);
    expect(await statusOf(id)).to.equal(AWAITING);
    expect((await doctor.api.post(path)).reportingDoctor).to.equal(doctor.id);
  });

  it('refuse a damaged, locked or false PDF at upload, and warn of one that names somebody else', async () => {
    const { id } = await addHolter();
    const whole = await makePdf('Sample', { pages: 2 });
    const holed = Buffer.from(whole);
    holed.fill(0xff, whole.indexOf('stream\n') + 9, whole.indexOf('stream\n') + 40);
    const causes: string[] = [];
    for (const file of [
      whole.subarray(0, -300),
      holed,
      await makePdf('x', { userPassword: 'secret' }),
      await pictureFile(),
    ])
      causes.push((await uploadTestData(scientist.api, id, file)).body.message);
    [/end is missing/, /pages cannot be read/, /password/, /PNG, not a PDF/].forEach((cause, index) =>
      expect(causes[index]).to.match(cause),
    );
    expect(await statusOf(id)).to.equal('NOT_REPORTED_HOLTER');

    const { body } = await uploadTestData(doctor.api, id, await makePdf('Pat Otherperson'), AMENDED);
    expect(body.reportStatus).to.equal(AWAITING);
    expect(body.notice).to.include('neither this patient’s surname nor their ID');
  });

  it('leave test data that is too large out of the message, which says how to get it', async () => {
    const large = await PDFDocument.load(await makePdf('Sample', { pages: 2 }));
    await large.attach(randomBytes(12_000_000), 'raw.bin');
    const { id } = await withData(Buffer.from(await large.save()));
    await postReport(doctor.api, id, CONFIRM, 'Sinus rhythm.');
    const message = await delivered(id);
    const advice = `too large to be sent in a message. For the complete PDF, or a link to it, contact ${clinic.site.siteName} on (07) 5550 0199.`;
    expect(pagesOf(message.pdf)).to.have.length(1);
    expect(pagesOf(message.pdf)[0]).to.include(advice);
    expect(message.text.replaceAll('\\.br\\', ' ')).to.include(advice);
    expect(pagesOf(await pdfOf(id))).to.have.length(3);
  });

  async function withSeeThroughPages(count: number) {
    const pdf = await PDFDocument.load(await makePdf('Sample', { pages: count + 1 }));
    const logo = await pdf.embedPng(new Uint8Array(await pictureFile()));
    for (const page of pdf.getPages().slice(1)) page.drawImage(logo, { x: 50, y: 700 });
    pdf.encrypt({ userPassword: '', ownerPassword: 'only against editing' });
    const { id } = await withData(Buffer.from(await pdf.save()));
    await postReport(doctor.api, id, CONFIRM, 'Sinus rhythm.');
    return { id, ...(await delivered(id)) };
  }

  it('leave out test data that cannot be made PDF/A, and keep it in the complete PDF', async () => {
    const { id, pdf } = await withSeeThroughPages(31);
    expect(pagesOf(pdf).join())
      .to.include('The test data (32 pages) is not in a form to be sent')
      .and.not.include('page 32');
    expect(pagesOf(await pdfOf(id)).at(-1)).to.include('Sample, page 32');
  });

  it('send other test data as PDF/A-1b, whatever its fonts and transparency', async () => {
    const { pdf } = await withSeeThroughPages(1);
    expect(pagesOf(pdf)).to.have.length(3);
    expect(pdf.toString('latin1'))
      .to.include('pdfaid:conformance')
      .and.not.match(/\/SMask \d|\/Encrypt/);
    await using folder = await scratchFolder();
    await writeFile(folder.file('signed.pdf'), pdf);
    const verdict = spawnSync('verapdf', ['--flavour', '1b', '--format', 'text', '-v', folder.file('signed.pdf')]);
    if (!verdict.error) expect(String(verdict.stdout)).to.match(/^PASS/);
  });
});
