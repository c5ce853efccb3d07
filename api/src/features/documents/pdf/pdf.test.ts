import { PDFDict, PDFDocument, PDFName } from '@cantoo/pdf-lib';
import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { chromiumPath, findProgram } from '../../../../../scripts/programs.ts';
import { eventually } from '../../../../../test/support/eventually.ts';
import { letterheadFile, pictureFile } from '../../../../../test/support/report-files.ts';
import { compile } from '../fill.ts';
import { sampleDocument } from '../sample.ts';
import { readLetterhead } from '../uploads/letterhead.ts';
import { textOfPages } from '../uploads/poppler.ts';
import { reportPdf } from './pdf.ts';
import { Printer } from './printer.ts';

describe('the PDF', () => {
  const sample = sampleDocument();
  let printer: Printer;
  const pagesOf = async (changes = {}, materials = {}) =>
    textOfPages(await reportPdf(printer, sampleDocument(changes), materials));

  /** With all that Chromium alone would not make archival: links, transparency and pictures. */
  async function awkwardPdf() {
    const html = '<a href="#a" id="a" style="opacity:.5">山田</a><img src="{{logo}}"><img src="{{keyImageUrls.[0]}}">';
    const logo = await pictureFile();
    const keyImages = [await sharp(logo).jpeg().toBuffer()];
    const letterhead = await readLetterhead(await letterheadFile());
    return reportPdf(printer, sample, { template: compile(html, 'html'), logo, keyImages, letterhead });
  }

  before(() => (printer = new Printer({ CHROMIUM_PATH: chromiumPath() })));
  after(() => printer.close());

  it('leaves no files of its browser behind, nor those of a process that was killed', async () => {
    const left = mkdtempSync(join(tmpdir(), `chordae-printer-${spawnSync('true').pid}-`));
    const { spawnargs } = (await printer.ready()).browser().process()!;
    const own = spawnargs.find((flag) => flag.startsWith('--user-data-dir='))!.split('=')[1]!;
    expect([existsSync(left), existsSync(own)]).to.eql([false, true]);
    await printer.close();
    await eventually(() => expect(existsSync(own)).to.equal(false));
  });

  it('takes two pages for a usual echo, with the conclusions first and the patient on both', async () => {
    const pages = await pagesOf();
    expect(pages).to.have.length(2);
    expect(pages[0]).to.match(/Conclusions[^]+ejection fraction 47%[^]+Findings/);
    expect(pages[1]).to.match(/EF biplane \* +47 % +52–72[^]+Electronically signed on 02\/03\/2026 14:40/);
    for (const [index, page] of pages.entries()) {
      expect(page).to.match(/SAMPLE, Fictional.* Born 12\/04\/1958 · ID SAMPLE-0001/);
      expect(page)
        .to.include(`Page ${index + 1} of 2`)
        .and.not.include('NOT CONFIRMED');
    }
  });

  it('says on every page of a long draft that it is not confirmed, and loses no line', async () => {
    const lines = Array.from({ length: 200 }, (_, index) => `Line ${index}.`);
    const pages = await pagesOf({ signature: null, findings: [{ heading: '', text: lines.join('\n') }] });
    expect(pages.length).to.be.above(3);
    for (const page of pages) expect(page).to.include('NOT CONFIRMED').and.not.include('Electronically signed');
    expect(pages.join('').match(/Line \d+\./g)).to.deep.equal(lines);
  });

  it('prints names in other scripts, and markup as text', async () => {
    for (const firstName of ['Jérôme', 'Люксембург', 'Διονυσιος', '小東', 'やまだ', '길동', 'שרון', '"}</style><b>x']) {
      const pages = await pagesOf({ patient: { ...sample.patient, firstName } });
      expect(pages[1], firstName).to.include(firstName);
    }
  });

  it('follows the structural rules of PDF/A-1b', async () => {
    const bytes = await awkwardPdf();
    const raw = bytes.toString('latin1');
    expect(raw)
      .to.match(/^%PDF-1\.4\n%[\x80-\xff]{4}/)
      .and.match(/trailer[^]+\/ID \[/);
    expect(raw).to.include('<pdfaid:part>1<').and.include('<pdfaid:conformance>B<').and.include('/GTS_PDFA1');
    expect(raw).not.to.match(/\/ObjStm|\/Encrypt|\/ICCBased|\/SMask|\/Transparency|\/Annots|\/(ca|CA) 0?\./);

    const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
    expect(raw)
      .to.include(`>${pdf.getTitle()}<`)
      .and.include(`>${pdf.getAuthor()}<`)
      .and.include(`>${pdf.getProducer()}<`);
    const descriptors = pdf.context
      .enumerateIndirectObjects()
      .map(([, object]) => object)
      .filter((object) => object instanceof PDFDict)
      .filter((object) => object.get(PDFName.of('Type')) === PDFName.of('FontDescriptor'));
    expect(descriptors).not.to.be.empty;
    for (const descriptor of descriptors)
      expect(descriptor.keys().map(String)).to.include.members(['/FontFile2', '/CIDSet']);
  });

  it('passes veraPDF, where that is installed', async function () {
    if (!findProgram('verapdf')) this.skip();
    for (const input of [await reportPdf(printer, sample), await awkwardPdf()]) {
      expect(String(spawnSync('verapdf', ['--flavour', '1b', '--format', 'text', '-v'], { input }).stdout)).to.match(
        /^PASS/,
      );
    }
  });

  it('runs no script and loads nothing, even from a template that was never checked', async () => {
    const requests: unknown[] = [];
    await using server = createServer((request, response) => response.end(String(requests.push(request.url))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const html = `Quiet<script>document.write('SCRIPT' + 'RAN')</script><img src="${url}/a"><link rel="stylesheet" href="${url}/b">
      <iframe src="${url}/c"></iframe><iframe src="${import.meta.url}"></iframe>`;
    for (const pdf of [
      await printer.print(html),
      await reportPdf(printer, sample, { template: compile(html, 'html') }),
    ]) {
      expect((await textOfPages(pdf)).join(''))
        .to.include('Quiet')
        .and.not.match(/SCRIPTRAN|import/);
    }
    expect(requests).to.deep.equal([]);
  });

  it('keeps reports apart when they are printed at once', async () => {
    const ids = ['ONE', 'TWO', 'THREE'];
    const printed = await Promise.all(ids.map((patientId) => pagesOf({ patient: { ...sample.patient, patientId } })));
    expect(printed.map(([page]) => / ID (\w+)/.exec(page!)?.[1])).to.deep.equal(ids);
  });

  it('starts another Chromium when it has died', async () => {
    const chromium = (await printer.ready()).browser().process()!;
    chromium.kill('SIGKILL');
    await once(chromium, 'exit');
    expect(await pagesOf()).to.have.length(2);
  });
});
