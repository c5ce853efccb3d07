import { expect } from 'chai';
import * as fc from 'fast-check';
import { datasetOf } from '../images/dataset.ts';
import { parseClockTime, parseDate, toInstant } from './dicom-time.ts';
import { readFileHeader } from './file-header.ts';
import { identityConflict, NO_NAME } from './holds.ts';
import { isSameName, readPersonName } from './person-name.ts';
import { mostSpecificType, suggestStudyType } from './study-type.ts';

const named = (Alphabetic: string) => readPersonName({ Alphabetic })!;
const withText = (values: Record<string, string | number>) =>
  datasetOf(Object.fromEntries(Object.entries(values).map(([keyword, value]) => [keyword, ['LO', value]])));
const UIDS = { StudyInstanceUID: '1.1', SeriesInstanceUID: '1.2', SOPInstanceUID: '1.3', SOPClassUID: '1.4' };

describe('a name in the images', () => {
  it('is split into its parts', () => {
    expect(named('de  Vries^Anna^M^Dr^Jr')).to.eql({
      name: 'Anna M de Vries',
      prefix: 'Dr',
      firstName: 'Anna',
      middleName: 'M',
      lastName: 'de Vries',
      suffix: 'Jr',
    });
    expect(readPersonName({ Ideographic: '山田^太郎' })).to.include({ name: '山田 太郎', lastName: '山田' });
    expect(readPersonName({ Alphabetic: '^^^^' })).to.equal(null);
  });

  it('is the same whatever its case and spacing', async () => {
    const part = fc.stringMatching(/^[a-zé'-]{1,12}$/);
    await fc.assert(
      fc.property(part, part, (last, first) =>
        isSameName(named(`${last}^${first}`), named(` ${last.toUpperCase().split('').join(' ')}^${first} ^^`)),
      ),
      { seed: 1 },
    );
    expect(isSameName(named('Smith^John^^Mr'), named('Smith^John'))).to.equal(true);
    expect(isSameName(named('Smith^John'), named('SMITH, John'))).to.equal(true);
    expect(isSameName({ ...NO_NAME, name: 'John Smith' }, named('Smith^John'))).to.equal(true);
  });

  it('differs in anything else', () => {
    for (const other of [
      'Smith^Jon',
      'Smith^J',
      'Smith',
      'John^Smith',
      'Smith^John^Paul',
      'Smith^John^^^Sr',
      'Smíth^John',
    ]) {
      expect(isSameName(named('Smith^John^^^Jr'), named(other)), other).to.equal(false);
    }
  });

  it('conflicts with a known patient by name or birth date, but not by a missing birth date', () => {
    const known = { ...named('Smith^John'), dob: '1960-01-01' };
    const sent = { patientId: '1', name: named('Smith^John'), dob: null, gender: 'FEMALE' as const };
    expect(identityConflict(known, sent)).to.equal(null);
    expect(identityConflict({ ...known, dob: null }, { ...sent, dob: '1961-01-01' })).to.equal(null);
    expect(identityConflict(known, { ...sent, dob: '1961-01-01' })).to.equal('BIRTH_DATE_DIFFERS');
    expect(identityConflict(known, { ...sent, name: null })).to.equal('NAME_DIFFERS');
  });
});

describe('a date and time in the images', () => {
  const instant = (date: string, time: string | null, zone: string, offset: string | null = null) =>
    toInstant(parseClockTime(date, time, offset)!, zone);

  it('is read in the site’s zone, unless the file gives an offset', () => {
    expect(instant('20260302', '235000.25', 'Australia/Brisbane')).to.equal('2026-03-02T13:50:00.250Z');
    // Sydney's daylight time ends at 03:00 on 5 April 2026.
    expect(instant('20260405', '0100', 'Australia/Sydney')).to.equal('2026-04-04T14:00:00.000Z');
    expect(instant('20260405', '04', 'Australia/Sydney')).to.equal('2026-04-04T18:00:00.000Z');
    expect(instant('1994.11.05', '11:20:00', 'UTC')).to.equal('1994-11-05T11:20:00.000Z');
    expect(instant('20260302', null, 'Australia/Brisbane')).to.equal('2026-03-01T14:00:00.000Z');
    expect(instant('20260302', '1200', 'Australia/Brisbane', '-0330')).to.equal('2026-03-02T15:30:00.000Z');
  });

  it('is unknown where there is no such day', () => {
    expect(['20260230', '00000000', '20261301', '1970', '31121970', ''].map(parseDate)).to.eql(Array(6).fill(null));
  });
});

describe('a file’s header', () => {
  it('gives height in centimetres, and nothing for a zero', () => {
    const fileOf = (values) => readFileHeader(withText({ ...UIDS, ...values })).file;
    expect(fileOf({ PatientSize: 0.57, PatientWeight: 3.4, HeartRate: 0 })).to.include({
      heightCm: 57,
      weightKg: 3.4,
      heartRate: null,
    });
    expect(fileOf({ PatientSize: 172, PatientWeight: 0 })).to.include({ heightCm: 172, weightKg: null });
  });

  it('is refused without its UIDs', () => {
    expect(() => readFileHeader(withText({ ...UIDS, SeriesInstanceUID: ' ' }))).to.throw(
      'It has no SeriesInstanceUID.',
    );
  });
});

describe('the type of a study', () => {
  const child = { PatientBirthDate: '20080303', StudyDate: '20260302' };
  const cases: [Record<string, string | number>, string][] = [
    [{ StageNumber: 1, NumberOfStages: 1, StageName: 'Rest', ProtocolName: 'Freeform' }, 'ECHO'],
    [{ StudyDescription: 'Respiratory distress' }, 'ECHO'],
    [{ StageName: 'Post-op', StudyDescription: 'Exercise intolerance' }, 'ECHO'],
    [{ NumberOfStages: 2 }, 'STRESS_ECHO'],
    [{ StageName: 'Im Post 400' }, 'STRESS_ECHO'],
    [{ PerformedProtocolType: 'STAGED' }, 'STRESS_ECHO'],
    [{ StudyDescription: 'Stress echo', ...child }, 'STRESS_ECHO'],
    [{ ProtocolName: 'Dobutamine 4 stage', NumberOfStages: 4 }, 'DOBUTAMINE_STRESS_ECHO'],
    [{ StudyDescription: 'Adult TEE' }, 'TRANSOESOPHAGEAL_ECHO'],
    [child, 'PAEDIATRIC_ECHO'],
    [{ ...child, PatientBirthDate: '20080302', StudyDescription: 'Pediatric preset' }, 'ECHO'],
    [{ PatientAge: '003W' }, 'PAEDIATRIC_ECHO'],
    [{ PatientAge: '000Y' }, 'ECHO'],
    [{ Modality: 'CT', SeriesDescription: 'SmartScore - Gated 0.5 sec' }, 'CTCS'],
    [{ Modality: 'CT', StudyDescription: 'CTCA with calcium score' }, 'CTCA'],
  ];
  for (const [values, type] of cases) {
    it(`is ${type} for ${JSON.stringify(values)}`, () => {
      expect(suggestStudyType(withText({ Modality: 'US', ...values }))).to.equal(type);
    });
  }

  it('is stress for a stress stage code, and not for the code of rest', () => {
    const typeFor = (code: string) =>
      suggestStudyType(datasetOf({ StageCodeSequence: ['SQ', withText({ CodeValue: code })] }));
    expect(['434161005', 'F-05018', '128975004'].map(typeFor)).to.eql(['STRESS_ECHO', 'STRESS_ECHO', 'ECHO']);
  });

  it('is the most specific that its files suggest', () => {
    expect(mostSpecificType('ECHO', 'DOBUTAMINE_STRESS_ECHO', 'STRESS_ECHO')).to.equal('DOBUTAMINE_STRESS_ECHO');
    expect(mostSpecificType('CTCS', 'CTCA', 'EXERCISE_STRESS_ECG')).to.equal('CTCA');
  });
});
