import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { pictureFile, templateWith, WORD_ESSENTIALS, wordFile } from '../../../../test/support/report-files.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../../../../test/support/reports.ts';
import { clipsOf, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { textOfPages } from './uploads/poppler.ts';

const STUDY = '/api/entity/StudyEntity';
const TEMPLATES = '/api/entity/ReportTemplateEntity';

describe("a study's report as a document", () => {
  let clinic: Clinic;
  let doctor: ApiClient;

  const pdfOf = (id: string, query = ''): Promise<Buffer> => doctor.get(`${reportPath(id)}.pdf${query}`);
  const wordsOf = async (id: string, query = '') => (await textOfPages(await pdfOf(id, query))).join('');
  const textOf = async (id: string) => String(await doctor.get(`${reportPath(id)}.txt`));
  const sign = async (id: string, more = {}) =>
    expect((await postReport(doctor, id, { ...CONFIRM, ...more })).status).to.equal(200);
  const picturesIn = (pdf: Buffer) => pdf.toString('latin1').match(/\/Subtype \/Image/g)?.length ?? 0;

  async function measuredStudy(patient = {}) {
    const study = await clinic.addStudy(patient);
    await measure(doctor, study.id, NORMAL_READINGS);
    return study.id as string;
  }

  async function addTemplate(files: Record<string, Buffer>, fields = {}) {
    const template = await clinic.admin.post(TEMPLATES, {
      siteId: clinic.site.id,
      templateName: `Ours ${unique()}`,
      ...fields,
    });
    for (const [field, bytes] of Object.entries(files))
      await clinic.admin.put(`${TEMPLATES}/${template.id}/${field}?fileName=a`, bytes);
    return template;
  }

  beforeEach(async () => {
    clinic = await createClinic();
    doctor = clinic.doctor.api;
  });

  it("is named by its site's format", async () => {
    const { admin, site, addStudy } = await createClinic({
      reportFilenameFormat: '{lastName}_{accessionNumber}_{studyDate}',
      reportECGFilenameFormat: 'ECG-{patientId}',
    });
    const names = { ECHO: 'OHara_02032026', EVENT_MONITOR: 'ECG-EVENTMONITOR' };
    for (const [studyType, name] of Object.entries(names)) {
      const { id } = await addStudy({ patientId: studyType, lastName: "O'Hara" }, { studyType });
      const { headers } = await admin.send('GET', `${reportPath(id)}.txt`);
      expect(headers.get('content-disposition')).to.match(new RegExp(`="?${name}_NOT-CONFIRMED.txt`));
    }
    for (const reportFilenameFormat of ['{surname}', '../{dob}']) {
      const { body } = await admin.send('PUT', `/api/entity/SiteEntity/${site.id}`, { reportFilenameFormat });
      expect(body.errors[0].message).to.include('{lastName}');
    }
  });

  it('is marked as not confirmed until it is signed', async () => {
    const id = await measuredStudy({ patientId: 'A/1' });
    const { headers } = await doctor.send('GET', `${reportPath(id)}.pdf?download=true`);
    expect(headers.get('content-disposition')).to.match(
      /^attachment; filename="?A1_Sam_Sample_17051960_02032026_NOT-CONFIRMED\.pdf/,
    );
    for (const words of [await wordsOf(id), await textOf(id)])
      expect(words).to.include('NOT CONFIRMED').and.include('EF 60%');
    await sign(id);
    for (const words of [await wordsOf(id), await textOf(id)])
      expect(words).to.include('EF 60%').and.not.include('NOT CONFIRMED');
  });

  it('is rendered once, and every call answers those bytes', async () => {
    const id = await measuredStudy();
    await sign(id);
    const [pdf, ...others] = await Promise.all(Array.from({ length: 6 }, () => pdfOf(id)));
    const text = await textOf(id);
    const { data } = await doctor.get(`/api/entity/RenderedReportEntity?studyId=${id}`);
    expect(data).to.have.length(1);
    expect(data[0]).to.include({ pdfHash: hash('sha256', pdf!), textHash: hash('sha256', text) });

    for (const path of [`EchoReportPDFBasic/${id}`, `EchoReportPDFFromTemplate/${id}/Default`]) {
      others.push(Buffer.from(String(await doctor.get(`${STUDY}/${path}`)), 'base64'));
    }
    others.push(await doctor.get(`/createMeasurementsPDFBasic/${id}`));
    for (const other of others) expect(other.equals(pdf!)).to.be.true;
    for (const path of [`EchoReportTXT/${id}`, `EchoReportTXTBasic/${id}`, `EchoReportTXTFromTemplate/${id}/Default`]) {
      expect(String(await doctor.get(`${STUDY}/${path}`))).to.equal(text);
    }
  });

  it('gives each version as text by its own id, a draft marked as one', async () => {
    const id = await measuredStudy();
    const textBy = async ({ body }: { body: any }) =>
      String(await doctor.get(`/api/entity/ReportEntity/EchoReportTXT/${body.id}`));
    const draft = await postReport(doctor, id, {}, 'First thoughts.');
    const signed = await postReport(doctor, id, CONFIRM, 'Second thoughts.');
    expect(await textBy(draft))
      .to.match(/^NOT CONFIRMED/)
      .and.include('First thoughts.')
      .and.not.include('Second');
    expect(await textBy(signed)).to.equal(await textOf(id));
  });

  it('stays the signed version while an amendment is open, and can still be had afterwards', async () => {
    const id = await measuredStudy();
    await sign(id);
    const signed = await pdfOf(id);
    const { id: firstVersion } = await doctor.get(reportPath(id));
    await postReport(doctor, id, { reportStatus: 'PROVISIONAL' }, 'Small effusion.');
    expect((await pdfOf(id)).equals(signed)).to.be.true;
    expect(await wordsOf(id, '?working=true'))
      .to.include('Small effusion.')
      .and.include('NOT CONFIRMED');

    await sign(id, { amendmentReason: 'Missed at first' });
    expect(await wordsOf(id)).to.match(/AMENDED REPORT.*Missed at first[^]+Small effusion\./);
    expect((await pdfOf(id, `?reportId=${firstVersion}`)).equals(signed)).to.be.true;
  });

  it('is refused when the stored file has changed', async () => {
    const id = await measuredStudy();
    await sign(id);
    const name = hash('sha256', await pdfOf(id));
    const path = join(clinic.installation.dataDir, 'documents', name.slice(0, 2), name);
    writeFileSync(path, readFileSync(path).fill('X', 200, 201));
    const { status, body } = await doctor.send('GET', `${reportPath(id)}.pdf`);
    expect([status, body.code]).to.deep.equal([500, 'DAMAGED_FILE']);
  });

  it('keeps the template, logo and signature that it was signed with, even for an addendum', async () => {
    const files = {
      htmlTemplate: templateWith('Old layout <img src="{{logo}}"><img src="{{signatureImage}}">'),
      txtTemplate: templateWith('Old layout'),
      hL7DocxTemplate: wordFile(WORD_ESSENTIALS),
    };
    const template = await addTemplate(files, { defaultFor: ['ECHO'] });
    const logo = `/api/entity/SiteEntity/${clinic.site.id}/reportLogo`;
    await clinic.admin.put(logo, await pictureFile(200, 80));
    await doctor.put(`/api/entity/UserEntity/${clinic.doctor.id}/eSignature`, await pictureFile());
    const id = await measuredStudy();
    expect(picturesIn(await pdfOf(id)), 'a draft has no signature').to.equal(1);
    expect((await doctor.send('GET', `${reportPath(id)}.docx`)).status).to.equal(409);

    await sign(id);
    await clinic.admin.delete(`${TEMPLATES}/${template.id}`);
    await clinic.admin.delete(logo);
    await doctor.post(`${reportPath(id)}/addendum`, { text: 'Phoned <the> referrer.' });
    expect(picturesIn(await pdfOf(id))).to.equal(2);
    for (const words of [await wordsOf(id), await textOf(id)])
      expect(words).to.match(/Phoned <the> referrer\.[^]+Old layout/);
    const word = strFromU8(unzipSync(await doctor.get(`${reportPath(id)}.docx`))['word/document.xml']!);
    expect(word).to.match(/Phoned &lt;the&gt; referrer\..*EF 60%/);
  });

  it('is drafted with the template that the call or the study names', async () => {
    const { templateName } = await addTemplate({ txtTemplate: templateWith('Our layout') });
    const id = await measuredStudy();
    const fromTemplate = `${STUDY}/EchoReportTXTFromTemplate/${id}`;
    expect(await textOf(id)).not.to.include('Our layout');
    expect(String(await doctor.get(`${fromTemplate}/${encodeURIComponent(templateName)}`))).to.include('Our layout');
    expect((await doctor.send('GET', `${fromTemplate}/Unknown`)).status).to.equal(404);
    await doctor.put(`${STUDY}/${id}`, { selectedReportTemplate: templateName });
    expect(await textOf(id)).to.include('Our layout');
  });

  it("takes the built-in layout when the site's fails on this one report", async () => {
    const txtTemplate = templateWith(
      `Our layout {{#if study.urgent}}${'{{left title 200}}'.repeat(10)}${'-'.repeat(998_500)}{{/if}}`,
    );
    await addTemplate({ txtTemplate }, { defaultFor: ['ECHO'] });
    const { id } = await clinic.addStudy({}, { urgent: true });
    expect(await textOf(id))
      .to.include('Patient:      SAMPLE, Sam')
      .and.not.include('Our layout');
  });

  it('shows the key images', async () => {
    const phantom = await makeStudy({ size: 'tiny', protocol: 'brief' });
    await stow(doctor, clinic.site.id, phantom.files);
    const { id } = await studyWithFiles(doctor, phantom.studyInstanceUid, phantom.files.length);
    const [clip] = await clipsOf(doctor, id);
    const keyImage = await doctor.post(`${STUDY}/${id}/keyImages`, { studyFileId: clip!.studyFileId, frame: 2 });
    await doctor.put(`${STUDY}/${id}/keyImages/${keyImage.id}`, { caption: 'At end-diastole' });
    expect(await wordsOf(id)).to.include('At end-diastole');
    expect((await pdfOf(id)).toString('latin1')).to.match(/\/Subtype \/Image\s+\/Width 160\s+\/Height 120/);
  });

  it('gives nothing to another site or to a visitor', async () => {
    const id = await measuredStudy();
    await sign(id);
    const { id: reportId } = await doctor.get(reportPath(id));
    const other = await createClinic();
    const ownStudy = await other.addStudy();
    const paths = [
      ...['pdf', 'txt', 'docx'].map((extension) => `${reportPath(id)}.${extension}`),
      ...['PDFBasic', 'TXT', 'TXTBasic'].map((call) => `${STUDY}/EchoReport${call}/${id}`),
      ...['PDF', 'TXT'].map((format) => `${STUDY}/EchoReport${format}FromTemplate/${id}/Default`),
      ...['createMeasurementsPDFBasic', 'createReportTXTBasic'].map((page) => `/${page}/${id}`),
      ...['createMeasurementsPDFFromTemplate', 'createReportTXT'].map((page) => `/${page}/${id}/Default`),
      `${reportPath(ownStudy.id)}.pdf?reportId=${reportId}`,
    ];
    for (const path of paths) {
      expect((await other.doctor.api.send('GET', path)).status, path).to.equal(404);
      expect((await fetch(clinic.installation.url + path)).status, path).to.equal(401);
    }
  });
});
