import { missingDocuments } from '@chordae/domain/study-documents.ts';
import { expect } from 'chai';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, utimesSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import sharp from 'sharp';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { letterheadFile } from '../../../../test/support/report-files.ts';
import { openShare } from '../../../../test/support/shares.ts';
import { makePdf, uploadDocument } from '../../../../test/support/study-documents.ts';
import { documentKey } from '../documents/stored-files.ts';

describe("a study's documents", () => {
  let clinic: Clinic;
  let studyId: string;
  let pdf: Buffer;
  before(async () => {
    clinic = await createClinic();
    studyId = (await clinic.addStudy()).id;
    pdf = await makePdf('Referral', { pages: 3 });
  });
  const upload = (content: Buffer, name?: string) =>
    uploadDocument(clinic.doctor.api, studyId, 'HOLTER_ECG', content, name);
  const picture = () =>
    sharp({
      create: {
        width: 300,
        height: 200,
        channels: 3,
        background: 'white',
        noise: { type: 'gaussian', mean: 128, sigma: 30 },
      },
    });

  it('come back byte for byte, whole or in a range, and cannot run', async () => {
    const { body: file } = await upload(pdf, 'C:\\scans\\Müller "ECG".html');
    expect(file).to.include({ fileName: 'Müller "ECG".html.pdf', contentType: 'application/pdf', pageCount: 3 });
    const { body, headers } = await clinic.doctor.api.send('GET', `/api/files/${file.id}`);
    expect(body.equals(pdf)).to.equal(true);
    expect(headers.get('content-type')).to.equal('application/pdf');
    expect(headers.get('content-security-policy')).to.match(/^default-src 'none'/);
    const range = (Range: string) => clinic.doctor.api.send('GET', `/api/files/${file.id}`, undefined, { Range });
    expect(String((await range('bytes=1-3')).body)).to.equal('PDF');
    expect((await range(`bytes=${pdf.length}-`)).status).to.equal(416);
    expect((await upload(pdf)).body.id).to.equal(file.id);
  });

  it('are each found by their study, the newest first', async () => {
    const { id } = await clinic.addStudy({}, { studyType: 'STRESS_ECHO' });
    const { api } = clinic.doctor;
    const newest = async (call: string) => (await api.send('GET', `/api/entity/StudyFileEntity/${call}/${id}`)).body;
    expect((await newest('StudyStressReferralFileByStudy')).message).to.equal('No Referral has been uploaded');
    const slots = {
      StudyStressReferralFileByStudy: 'ECHO_REFERRAL',
      StudyStressECGFileByStudy: 'STRESS_ECG_REPORT',
      TwelveLeadFileByStudy: 'HOLTER_ECG',
    } as const;
    for (const [call, slot] of Object.entries(slots)) {
      await uploadDocument(api, id, slot, pdf);
      const { body: later } = await uploadDocument(api, id, slot, await makePdf(call));
      expect(await newest(call)).to.include({ studyFileId: later.id, fileType: slot });
    }
  });

  it('are taken as scanners and phones save them, whatever their names say', async () => {
    const typeOf = async (content: Buffer) => (await upload(content, 'scan.pdf')).body.contentType;
    expect(await typeOf(Buffer.concat([Buffer.from('\uFEFF\r\n'), pdf, Buffer.alloc(8000)]))).to.equal(
      'application/pdf',
    );
    for (const format of ['png', 'jpeg', 'gif', 'webp'] as const) {
      expect(await typeOf(await picture().toFormat(format).toBuffer())).to.equal(`image/${format}`);
    }
    const bitmap = '424d1e000000000000001a0000000c00000001000100010018000000ff00';
    expect(await typeOf(Buffer.from(bitmap, 'hex'))).to.equal('image/bmp');
  });

  it('are refused with the cause', async () => {
    const refusals: [Buffer, RegExp][] = [
      [Buffer.alloc(0), /empty/],
      [pdf.subarray(0, -200), /end is missing/],
      [Buffer.from('%PDF-1.7\nnothing\n%%EOF'), /PDF is damaged/],
      [await makePdf('Secret', { userPassword: 'open sesame' }), /protected by a password/],
      [(await picture().jpeg().toBuffer()).subarray(0, 4000), /picture is damaged/],
      [(await picture().png().toBuffer()).subarray(0, 4000), /picture is damaged/],
      [await picture().tiff().toBuffer(), /content is TIF, not a PDF or a picture/],
      [Buffer.from('<html><script>alert(1)</script></html>'), /not a PDF or a picture/],
      [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'), /not a PDF or a picture/],
    ];
    for (const [content, cause] of refusals) expect((await upload(content)).body.message).to.match(cause);
    const { body } = await uploadDocument(clinic.doctor.api, studyId, 'HOLTER_DIARY', pdf);
    expect(body.message).to.equal('Echo studies take HOLTER_ECG, ECHO_REFERRAL.');
  });

  it('may be larger than a form field, and past 200 MB are refused before they are sent', async () => {
    const large = Buffer.concat([pdf.subarray(0, -5), Buffer.alloc(21_000_000, '\n'), pdf.subarray(-40)]);
    expect((await upload(large)).body.byteSize).to.equal(large.length);
    const address = `${clinic.installation.url}/api/entity/StudyEntity/${studyId}/documents?fileType=HOLTER_ECG&fileName=a`;
    const headers = { ...clinic.doctor.api.headers, 'Content-Length': 200_000_001 };
    const sending = request(address, { method: 'POST', headers });
    sending.flushHeaders();
    const [answer] = await once(sending, 'response');
    sending.destroy();
    expect(answer.statusCode).to.equal(413);
  });

  it('make the study complete, until the last of a kind is deleted', async () => {
    const { api } = clinic.doctor;
    const { id } = await clinic.addStudy({}, { studyType: 'HOLTERTWENTYFOURHR' });
    const missing = async () => missingDocuments(await api.get(`/api/entity/StudyEntity/${id}`));
    const add = async (slot: string, content = pdf) => (await uploadDocument(api, id, slot, content)).body.id;
    expect(await missing()).to.deep.equal(['HOLTER_ECG', 'HOLTER_REFERRAL', 'HOLTER_DIARY']);
    await Promise.all([add('HOLTER_ECG'), add('HOLTER_REFERRAL')]);
    const diaries = [await add('HOLTER_DIARY'), await add('HOLTER_DIARY', await makePdf('Day two'))];
    await api.delete(`/api/files/${diaries[0]}`);
    expect(await missing()).to.deep.equal([]);
    await api.delete(`/api/files/${diaries[1]}`);
    expect(await missing()).to.deep.equal(['HOLTER_DIARY']);
    expect(await api.get(`/api/entity/StudyEntity/${id}`)).to.include({ studyFilesCount: 2, imageCount: 0 });
  });

  it('are changed only with full access, and hidden from other sites and from share links', async () => {
    const path = `/api/files/${(await upload(pdf)).body.id}`;
    const statuses = async (api: typeof clinic.admin) => [
      (await api.send('GET', path)).status,
      (await api.send('DELETE', path)).status,
      (await uploadDocument(api, studyId, 'HOLTER_ECG', pdf)).status,
    ];
    expect(await statuses((await clinic.addUser('SITE_USER', 'VIEW_ONLY')).api)).to.deep.equal([200, 403, 403]);
    expect(await statuses((await createClinic()).doctor.api)).to.deep.equal([404, 404, 404]);
    expect(await statuses((await openShare(clinic.doctor.api, studyId)).api)).to.deep.equal([404, 401, 401]);
  });

  it('are erased once deleted, unless another record holds the same file or may be about to', async () => {
    const { admin, installation, site } = clinic;
    const [shared, letterhead, fresh] = [await makePdf(unique()), await letterheadFile(), await makePdf(unique())];
    const pathOf = (content: Buffer) => join(installation.dataDir, documentKey(hash('sha256', content)));
    const template = await admin.post('/api/entity/ReportTemplateEntity', { siteId: site.id, templateName: 'Kept' });
    await admin.put(`/api/entity/ReportTemplateEntity/${template.id}/pdfTemplate?fileName=a.pdf`, letterhead);
    const elsewhere = await uploadDocument(admin, (await clinic.addStudy()).id, 'HOLTER_ECG', shared);
    const files = [await upload(shared), await upload(letterhead), await upload(fresh)];
    for (const content of [shared, letterhead]) utimesSync(pathOf(content), 0, 0);
    const due = "select id from jobs where kind = 'eraseDocument' and runAt < utc_timestamp() + interval 30 second";
    async function keptAfterDeleting(...deleted: { body: any }[]) {
      for (const { body } of deleted) await admin.delete(`/api/files/${body.id}`);
      await eventually(async () => expect(await sql(installation, due)).to.eql([]));
      return [shared, letterhead, fresh].map((content) => existsSync(pathOf(content)));
    }
    expect(await keptAfterDeleting(...files)).to.eql([true, true, true]);
    utimesSync(pathOf(fresh), 0, 0);
    const ofFresh = `%${hash('sha256', fresh)}%`;
    await sql(installation, 'update jobs set runAt = utc_timestamp() where payload like ?', [ofFresh]);
    expect(await keptAfterDeleting(elsewhere)).to.eql([false, true, false]);
  });

  it('are not erased while a signed report holds the same file as the letterhead of its day', async () => {
    const { admin, installation } = clinic;
    const letterhead = await makePdf(unique());
    const name = hash('sha256', letterhead);
    const { body } = await upload(letterhead);
    const freeze = "update reports set signedDocument = json_set(signedDocument, '$.stationery.earlier', ?)";
    await sql(installation, `${freeze} where studyId = ?`, [name, await signStudy(clinic)]);
    utimesSync(join(installation.dataDir, documentKey(name)), 0, 0);
    await admin.delete(`/api/files/${body.id}`);
    const waiting = "select id from jobs where kind = 'eraseDocument' and payload like ?";
    await eventually(async () => expect(await sql(installation, waiting, [`%${name}%`])).to.eql([]));
    expect(existsSync(join(installation.dataDir, documentKey(name)))).to.equal(true);
  });
});
