import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import type { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import {
  letterheadFile,
  pictureFile,
  templateWith,
  WORD_ESSENTIALS,
  wordFile,
} from '../../../../test/support/report-files.ts';
import { poppler, textOfPages } from './uploads/poppler.ts';

const TEMPLATES = '/api/entity/ReportTemplateEntity';

describe("a site's templates", () => {
  let clinic: Clinic;
  let manager: ApiClient;
  let template: { id: string };

  const add = (fields = {}) => manager.post(TEMPLATES, { siteId: clinic.site.id, templateName: unique(), ...fields });
  const upload = (field: string, bytes: Buffer, as = manager) =>
    as.send('PUT', `${TEMPLATES}/${template.id}/${field}?fileName=ours.html`, bytes);
  const samplePath = (extension: string) =>
    `/api/entity/SiteEntity/${clinic.site.id}/sample-report.${extension}?templateId=${template.id}`;

  before(async () => {
    clinic = await createClinic();
    manager = (await clinic.addUser('SITE_ADMIN')).api;
  });
  beforeEach(async () => (template = await add()));

  it('lays out the PDF with its HTML, inside our running lines', async () => {
    expect((await upload('htmlTemplate', templateWith('<h1>Our own layout</h1>'))).status).to.equal(200);
    const [page] = await textOfPages(await manager.get(samplePath('pdf')));
    expect(page).to.include('Our own layout').and.include('ID SAMPLE-0001').and.include('Page 1 of 1');
  });

  it('lays out the text with its TXT, saved by Windows', async () => {
    await upload('txtTemplate', templateWith('\uFEFFOURS & {{patient.id}}\r\nSecond line\r'));
    expect(String(await manager.get(samplePath('txt')))).to.match(
      /^OURS & SAMPLE-0001\nSecond line\nSAMPLE, Fictional/,
    );
  });

  it('fills its Word document', async () => {
    await upload('hL7DocxTemplate', wordFile(WORD_ESSENTIALS));
    const body = strFromU8(unzipSync(await manager.get(samplePath('docx')))['word/document.xml']!);
    expect(body).to.include('SAMPLE, Fictional').and.include('2. Mildly dilated left atrium.').and.not.include('{{');
  });

  it('prints on its letterhead, clear of what is on the paper', async () => {
    const { body } = await upload('pdfTemplate', await letterheadFile({ top: 40, bottom: 20 }));
    expect(body.pdfTemplate.letterhead.top).to.be.within(40, 41);
    expect(body.pdfTemplate.letterhead.bottom).to.be.within(20, 21);

    const pdf = await manager.get(samplePath('pdf'));
    const corner = await poppler('pdftoppm', ['-f', '2', '-singlefile', '-W', '4', '-H', '4', '-png', '-'], pdf);
    const [red, , blue] = await sharp(corner).raw().toBuffer();
    expect(blue! - red!).to.be.above(240);
    const top40mm = ['-x', '0', '-y', '0', '-W', '595', '-H', '113', '-', '-'];
    expect(String(await poppler('pdftotext', top40mm, pdf)).trim()).to.equal('');
  });

  it('accepts the built-in layouts that it offers to start from', async () => {
    for (const field of ['htmlTemplate', 'txtTemplate']) {
      const starter = await manager.get(`${TEMPLATES}/${template.id}/${field}`);
      expect((await upload(field, starter)).body).to.have.nested.property(`${field}.fileName`);
    }
  });

  it('gives an upload back only as a download, and forgets it when removed', async () => {
    const path = `${TEMPLATES}/${template.id}/txtTemplate`;
    await upload('txtTemplate', templateWith('OURS'));
    const { body, headers } = await manager.send('GET', path);
    expect(body).to.deep.equal(templateWith('OURS'));
    expect(headers.get('content-type')).to.equal('application/octet-stream');
    await manager.delete(path);
    expect(String(await manager.get(samplePath('txt')))).not.to.include('OURS');
  });

  const endless = '{{#each @root.findings}}'.repeat(12) + '{{/each}}'.repeat(12);
  const linked =
    '<Relationships><Relationship Id="a" Type="x/image" Target="logo.png" TargetMode="External"/></Relationships>';
  const refusals: [string, string, () => Buffer | Promise<Buffer>, RegExp][] = [
    ['an unclosed block', 'htmlTemplate', () => templateWith('\n{{#if title}}'), /Parse error on line 3/],
    ['a misspelt field', 'htmlTemplate', () => templateWith('\n{{patient.nmae}}'), /Line 2: there is no field "nmae"/],
    ['a script', 'htmlTemplate', () => templateWith('\n\n<script></script>'), /Line 3: .*scripts/],
    ['an event handler', 'htmlTemplate', () => templateWith('<img onerror="x">'), /scripts/],
    ['a picture in another file', 'htmlTemplate', () => templateWith('<img src="logo.png">'), /network or disk/],
    ['a style sheet in another file', 'htmlTemplate', () => templateWith('<link href="a.css">'), /other files/],
    ['a hundred pages', 'htmlTemplate', () => templateWith('<p style="height: 2700cm">'), /into \d+ pages/],
    ['unescaped text', 'htmlTemplate', () => templateWith('{{{patient.name}}}'), /two braces/],
    ['transparency', 'htmlTemplate', () => templateWith('<p style="opacity:.5">Pale</p>'), /transparency/],
    [
      'hidden margins',
      'htmlTemplate',
      () => templateWith('<style>@page:first{@top-left{content:none!important}}</style>'),
      /hides the patient/,
    ],
    ['missing conclusions', 'txtTemplate', () => Buffer.from('{{patient.name}}'), /does not print the conclusions/],
    ['writing to the log', 'txtTemplate', () => templateWith('{{log patient.name}}'), /"log"/],
    ['endless loops', 'txtTemplate', () => templateWith(endless), /too long/],
    ['UTF-16', 'txtTemplate', () => Buffer.from('\uFEFF{{title}}', 'utf16le'), /UTF-8/],
    ['an empty file', 'txtTemplate', () => Buffer.alloc(0), /empty/],
    ['text as a letterhead', 'pdfTemplate', () => Buffer.from('Hello'), /not a PDF/],
    ['a letterhead on its side', 'pdfTemplate', () => letterheadFile({ size: [297, 210] }), /upright A4/],
    ['a letterhead with no room', 'pdfTemplate', () => letterheadFile({ top: 150 }), /leaves 12\d mm/],
    ['text as a Word document', 'hL7DocxTemplate', () => Buffer.from('Hello'), /not a Word document/],
    [
      'an unclosed Word loop',
      'hL7DocxTemplate',
      () => wordFile([...WORD_ESSENTIALS, '{{#tables}}']),
      /"tables" is unclosed/,
    ],
    ['a misspelt Word field', 'hL7DocxTemplate', () => wordFile([...WORD_ESSENTIALS, '{{titel}}']), /no field "titel"/],
    ['too many Word tags', 'hL7DocxTemplate', () => wordFile(['{{/a}}'.repeat(2001)]), /more than 2000 tags/],
    ['raw XML in Word', 'hL7DocxTemplate', () => wordFile([...WORD_ESSENTIALS, '{{@title}}']), /begin with @/],
    ['Word macros', 'hL7DocxTemplate', () => wordFile(WORD_ESSENTIALS, { 'word/vbaProject.bin': '' }), /macros/],
    [
      'a linked Word picture',
      'hL7DocxTemplate',
      () => wordFile(WORD_ESSENTIALS, { 'word/_rels/document.xml.rels': linked }),
      /links to another file/,
    ],
  ];
  for (const [fault, field, file, cause] of refusals) {
    it(`refuses ${fault}, naming the cause`, async () => {
      const { status, body } = await upload(field, await file());
      expect(body.message).to.match(cause);
      expect(status).to.equal(400);
      expect(await manager.get(`${TEMPLATES}/${template.id}`)).to.have.property(field, null);
    });
  }

  it('refuses a file above 20 MB', async () => {
    const { status, body } = await upload('pdfTemplate', Buffer.alloc(20_000_001));
    expect([status, body.message]).to.deep.equal([413, 'The file is larger than the limit of 20 MB.']);
  });

  it('cannot be given a file except by upload, nor the name of the built-in one', async () => {
    const forged = { htmlTemplate: { fileName: 'a', hash: 'b' } };
    expect((await manager.send('PUT', `${TEMPLATES}/${template.id}`, forged)).status).to.equal(403);
    expect(
      (await manager.send('POST', TEMPLATES, { siteId: clinic.site.id, templateName: 'default' })).status,
    ).to.equal(400);
  });

  it('has one default for each type of study', async () => {
    const first = await add({ defaultFor: ['ECHO', 'CTCA'] });
    await manager.put(`${TEMPLATES}/${template.id}`, { defaultFor: ['ECHO'] });
    expect((await manager.get(`${TEMPLATES}/${first.id}`)).defaultFor).to.deep.equal(['CTCA']);
  });

  it('keeps a logo opaque, and refuses what is no picture', async () => {
    const path = `/api/entity/SiteEntity/${clinic.site.id}/reportLogo`;
    await manager.put(path, await pictureFile(3000, 1000));
    expect(await sharp(await manager.get(path)).metadata()).to.include({ width: 1000, hasAlpha: false });
    expect((await manager.send('PUT', path, Buffer.from('Hello'))).body.message).to.match(/not a PNG/);
    await manager.delete(path);
    expect((await manager.send('GET', path)).status).to.equal(404);
  });

  it("is changed by the site's administrator alone, and unknown to other sites", async () => {
    const stranger = (await (await createClinic()).addUser('SITE_ADMIN')).api;
    const picture = await pictureFile();
    const logo = `/api/entity/SiteEntity/${clinic.site.id}/reportLogo`;
    const signature = `/api/entity/UserEntity/${clinic.doctor.id}/eSignature`;
    const text = `${TEMPLATES}/${template.id}/txtTemplate`;
    await manager.put(logo, picture);
    await clinic.doctor.api.put(signature, picture);

    expect((await upload('txtTemplate', templateWith(''), clinic.doctor.api)).status).to.equal(403);
    expect((await clinic.doctor.api.send('PUT', logo, picture)).status).to.equal(403);
    expect((await manager.send('PUT', signature, picture)).status).to.be.oneOf([403, 404]);
    for (const path of [logo, signature, `${text}?fileName=a`]) {
      for (const method of ['GET', 'PUT', 'DELETE']) {
        const { status } = await stranger.send(method, path, method === 'PUT' ? picture : undefined);
        expect(status, `${method} ${path}`).to.equal(404);
      }
    }
    expect((await stranger.send('GET', samplePath('pdf'))).status).to.equal(404);
    expect((await stranger.get(TEMPLATES)).data).to.deep.equal([]);
  });
});
