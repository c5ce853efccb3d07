import { expect } from 'chai';
import * as fc from 'fast-check';
import { readServiceEvent, type ViewerSession } from './service-events.ts';

describe('a measurement service’s messages', () => {
  const studyInstanceUid = '2.25.7';
  const session: ViewerSession = {
    origin: 'https://measure.example',
    codeMap: { 1: 'lvidd', 2: 'lvotDiameter', 3: 'avVmax', 4: 'lvMass' },
    auth: { type: 'auth', token: '', expiresAt: '', studyInstanceUid },
  };
  const read = (fields: object) => readServiceEvent({ type: 'create', studyInstanceUid, ...fields }, session);

  it('are converted from millimetres or their own unit, and not rounded (M1)', () => {
    const valueOf = (fields: object) => (read(fields) as { value: number }).value;
    expect(read({ code: 1, value: 48.6 })).to.include({ name: 'lvidd' });
    expect(valueOf({ code: 1, value: 48.6 })).to.be.closeTo(4.86, 1e-9);
    expect(valueOf({ code: '2', value: 20.46, unit: 'mm' })).to.be.closeTo(2.046, 1e-9);
    expect(valueOf({ code: 3, value: -412, unit: 'cm/s' })).to.be.closeTo(4.12, 1e-9);
  });

  it('give nothing for a computed measurement or another kind of message', () => {
    expect(read({ code: 4, value: 150, unit: 'g' })).to.equal(undefined);
    expect(read({ type: 'update', code: 1, value: 48 })).to.equal(undefined);
  });

  it('name what is wrong: another study, an unknown code, no number, no unit, an impossible value', () => {
    const problemOf = (fields: object) => (read(fields) as { problem: string }).problem;
    expect(problemOf({ code: 1, value: 48, studyInstanceUid: '2.25.8' })).to.contain('does not name this study');
    expect(problemOf({ code: 'constructor', value: 48 })).to.contain('not in the service’s code map');
    expect(problemOf({ code: 1, value: '48' })).to.contain('without a number');
    expect(problemOf({ code: 3, value: 4.1 })).to.contain('has no unit');
    expect(problemOf({ code: 1, value: 480 })).to.contain('cannot be 48 cm');
  });

  it('never throw, and never give anything but a finite number', async () => {
    const fields = fc.record({
      code: fc.oneof(fc.constantFrom(1, 3), fc.anything()),
      value: fc.oneof(fc.double(), fc.anything()),
      unit: fc.anything(),
    });
    await fc.assert(
      fc.property(fields, fc.anything(), (given, other) => {
        const reading = read(given);
        return (
          readServiceEvent(other, session) === undefined &&
          (!reading || 'problem' in reading || Number.isFinite(reading.value))
        );
      }),
      { seed: 1 },
    );
  });
});
