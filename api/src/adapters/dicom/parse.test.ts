import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { converted } from '../../../../test/support/pictures.ts';
import { parseHeader } from './parse.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const tagBytes = (tag: string) => hex(tag).swap16();
const length32 = (length: number) => Buffer.from(Uint32Array.of(length).buffer);
const short = (tag: string, vr: string, value: Buffer | string) =>
  Buffer.concat([
    tagBytes(tag),
    Buffer.from(vr),
    length32(value.length).subarray(0, 2),
    typeof value === 'string' ? Buffer.from(value, 'latin1') : value,
  ]);
const long = (tag: string, vr: string, value: Buffer, length = value.length) =>
  Buffer.concat([tagBytes(tag), Buffer.from(`${vr}\0\0`), length32(length), value]);
const implicit = (tag: string, value: Buffer, length = value.length) =>
  Buffer.concat([tagBytes(tag), length32(length), value]);
const openEnded = (tag: string, vr: string, item: Buffer) =>
  long(
    tag,
    vr,
    Buffer.concat([hex('feff00e0 ffffffff'), item, hex('feff0de0 00000000 feffdde0 00000000')]),
    0xffffffff,
  );
const fileOf = (...elements: Buffer[]) =>
  Buffer.concat([
    Buffer.alloc(128),
    Buffer.from('DICM'),
    short('00020010', 'UI', '1.2.840.10008.1.2.1\0'),
    ...elements,
  ]);
const datasetIn = (...elements: Buffer[]) => parseHeader(fileOf(...elements)).dataset;
const PATIENT_ID = short('00100020', 'LO', 'P1');

describe('reading a DICOM header', () => {
  it('gives what DCMTK gives, in each encoding', async () => {
    const { files } = await makeStudy({ size: 'tiny', protocol: 'brief' });
    const report = files.find(({ kind }) => kind === 'report')!.bytes;
    const expected = JSON.parse(converted(report, 'dcm2json', ['IN', 'OUT']).toString());
    for (const options of [['+te'], ['+ti'], ['+tb'], ['+td'], ['+te', '-e'], ['+ti', '-e', '+g']]) {
      expect(parseHeader(converted(report, 'dcmconv', [...options, 'IN', 'OUT'])).dataset, options.join(' ')).to.eql(
        expected,
      );
    }
  });

  it('passes a private sequence whose data looks like the start of an item', () => {
    const dataset = datasetIn(
      openEnded('00091001', 'SQ', long('00091002', 'OB', hex('feff00e0 ffffffff'))),
      PATIENT_ID,
    );
    expect(dataset['00100020']).to.eql({ vr: 'LO', Value: ['P1'] });
  });

  it('reads sequences and known attributes that an archive has turned into UN', () => {
    const sequence = openEnded('00091001', 'UN', implicit('00080060', Buffer.from('US')));
    expect(datasetIn(sequence, long('00181063', 'UN', Buffer.from('33,3')))).to.eql({
      '00091001': { vr: 'SQ', Value: [{ '00080060': { vr: 'CS', Value: ['US'] } }] },
      '00181063': { vr: 'DS', Value: [33.3] },
    });
  });

  it('does not take an empty number for zero, which would be a Doppler baseline', () => {
    expect(datasetIn(short('00186022', 'SL', ''))).to.eql({ '00186022': { vr: 'SL' } });
  });

  it('finds pixel data behind an extended offset table', () => {
    const fragments = Buffer.concat([
      implicit('FFFEE000', hex('')),
      implicit('FFFEE000', hex('0102')),
      hex('feffdde0 00000000'),
    ]);
    const { pixelData } = parseHeader(
      fileOf(long('7FE00001', 'OV', Buffer.alloc(8)), long('7FE00010', 'OB', fragments, 0xffffffff)),
    );
    expect(pixelData).to.eql({ offsetTable: hex(''), fragments: [hex('0102')] });
  });

  it('decodes text by the character set in force, and guesses at none', () => {
    const [characters, name] = [
      (set: string) => short('00080005', 'CS', set),
      (text: string) => short('00100010', 'PN', text),
    ];
    const nameIn = (dataset) => dataset['00100010'].Value[0].Alphabetic;
    expect(nameIn(datasetIn(characters('ISO-IR 100'), name('Jos\xe9')))).to.equal('José');
    expect(nameIn(datasetIn(characters('ISO_IR 6'), name('Jose')))).to.equal('Jose');
    const nested = datasetIn(characters('ISO_IR 144'), openEnded('00081110', 'SQ', name('\xcf\xdd')));
    expect(nameIn(nested['00081110'].Value[0])).to.equal('Ян');
    expect(nameIn(datasetIn(characters('MADE UP '), name('Jose')))).to.equal('Jose');
    expect(() => datasetIn(characters('MADE UP'), name('Jos\xe9'))).to.throw(
      'Its character set, MADE UP, is not known.',
    );
  });

  it('refuses endless nesting', () => {
    const opening = long('00081110', 'SQ', hex('feff00e0 ffffffff'), 0xffffffff);
    expect(() => datasetIn(...Array(5000).fill(opening))).to.throw('nested more than 16 deep');
  });

  it('reads any damaged file or says what is wrong with it', async () => {
    const { files } = await makeStudy({ size: 'tiny', protocol: 'brief' });
    const edits = fc.array(fc.tuple(fc.integer({ min: 132, max: 2500 }), fc.nat(255)), { maxLength: 6 });
    await fc.assert(
      fc.property(fc.constantFrom(0, 1), edits, fc.integer({ min: 0, max: 20_000 }), (index, changes, length) => {
        const file = Buffer.from(files[index].bytes.subarray(0, length));
        for (const [at, value] of changes) file[at] = value;
        try {
          parseHeader(file);
        } catch (error) {
          expect(error.message).to.match(/^(Its?|One of its) .*\.$/s);
        }
      }),
      { seed: 3, numRuns: 1000 },
    );
  });
});
