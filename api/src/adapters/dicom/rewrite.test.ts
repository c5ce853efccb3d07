import { datasetOf, textOf } from '@chordae/domain/images/dataset.ts';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tagsByDcmtk } from '../../../../test/support/files.ts';
import { BARS, colourBars, converted, imageFile } from '../../../../test/support/pictures.ts';
import { parseHeader, pixelBytesOf } from './parse.ts';
import { rewriteFile } from './rewrite.ts';
import { UTF_8 } from './write.ts';

/** Checks that nothing else changed, and answers the file. */
async function renamed(file: Buffer, name: string, chunkBytes = 1000) {
  const before = parseHeader(file);
  const [sopClassUid, sopInstanceUid] = [
    textOf(before.dataset, 'SOPClassUID')!,
    textOf(before.dataset, 'SOPInstanceUID')!,
  ];
  const chunks = Array.from({ length: Math.ceil(file.length / chunkBytes) }, (_, at) =>
    file.subarray(at * chunkBytes, (at + 1) * chunkBytes),
  );
  const changes = datasetOf({ PatientName: ['PN', { Alphabetic: name }], PatientID: ['LO', 'ODD'] });
  const names = { sopClassUid, sopInstanceUid, transferSyntax: before.transferSyntax };
  const { length, body } = await rewriteFile({ length: file.length, body: chunks }, names, changes);
  const rewritten = Buffer.concat(await Array.fromAsync(body));
  const after = parseHeader(rewritten);
  expect(rewritten).to.have.length(length);
  expect({ ...after.dataset, ...UTF_8 }).to.eql({ ...before.dataset, ...changes, ...UTF_8 });
  expect(Buffer.concat(pixelBytesOf(after.pixelData)).equals(Buffer.concat(pixelBytesOf(before.pixelData)))).to.equal(
    true,
  );
  return rewritten;
}

describe('rewriting a file’s identity', () => {
  const nested = {
    RequestAttributesSequence: [{ ReasonForTheRequestedProcedure: 'Dyspnée' }],
    ICCProfile: new ArrayBuffer(100_000),
  };
  const file = imageFile({ ...BARS, ...nested, SpecificCharacterSet: 'ISO_IR 192' }, [colourBars()]);

  it('keeps other text readable in every syntax, when the new name needs another character set', async () => {
    for (const options of ['+te', '+ti +e', '+tb -e +g', '+td']) {
      const latin1 = converted(file, 'dcmconv', ['+L1', ...options.split(' '), 'IN', 'OUT']);
      const expected = { PatientName: '王^小東', PatientID: 'ODD', ReasonForTheRequestedProcedure: 'Dyspnée' };
      expect(tagsByDcmtk(await renamed(latin1, '王^小東')), options).to.include(expected);
    }
  });

  it('gives the same whatever the name, and however the bytes come', async () => {
    const names = fc.stringMatching(/^[A-Za-zé山']{1,20}$/);
    await fc.assert(
      fc.asyncProperty(names, fc.integer({ min: 500, max: 200_000 }), async (name, size) =>
        (await renamed(file, name, size)).includes(name),
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  it('changes nothing else in real carts’ files', async function () {
    const cwd = process.env.SAMPLES_DIR;
    if (!cwd) this.skip();
    for (const name of globSync('{charset,ecg,pdf,echo-*,us-other}/*.dcm', { cwd })) {
      const rewritten = await renamed(readFileSync(join(cwd, name)), 'Müller^Zoë', 1 << 16);
      if (!name.includes('jpegxl')) expect(tagsByDcmtk(rewritten).PatientName, name).to.equal('Müller^Zoë');
    }
  });
});
