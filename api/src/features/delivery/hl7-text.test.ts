import { expect } from 'chai';
import * as fc from 'fast-check';
import { Message } from 'node-hl7-client';
import { components, escapeText, formattedText, segment, timestamp } from './hl7-text.ts';

const seeded = { seed: 20270102, numRuns: 500 };

describe('text in an HL7 message', () => {
  it('escapes each delimiter as the standard does', () => {
    expect(escapeText('a|b^c&d~e\\f')).to.equal('a\\F\\b\\S\\c\\T\\d\\R\\e\\E\\f');
    expect(formattedText('One\r\nTwo\nThree')).to.equal('One\\.br\\Two\\.br\\Three');
  });

  it('keeps the meaning of what ASCII lacks', () => {
    expect(escapeText('Müller: ≥4 m/s, ≤1 cm², 40 µg, ±2, −18%, e′')).to.equal(
      "Muller: >=4 m/s, <=1 cm2, 40 ug, +/-2, -18%, e'",
    );
  });

  it('does not run a fraction or a power into the number before it', () => {
    expect(escapeText('1½ tablets, 10⁹/L, 10⁻³')).to.equal('1 1/2 tablets, 10\\S\\9/L, 10\\S\\-3');
  });

  it('never lets any text end a field, a segment or a frame', async () => {
    await fc.assert(
      fc.property(
        fc.string({ unit: 'binary' }),
        (text) => /^[ -~]*$/.test(escapeText(text)) && !/[|^&~]/.test(formattedText(text)),
      ),
      seeded,
    );
  });

  it('is read back unchanged by an independent parser', async () => {
    const name = fc.stringMatching(/^[A-Z][a-z |^&~\\]{0,12}[a-z]$/);
    await fc.assert(
      fc.property(name, name, (family, given) => {
        const text = `${segment('MSH', { 2: '^~\\&', 9: 'ORU^R01' })}\r${segment('PID', { 5: components(family, given), 8: 'F' })}`;
        const message = new Message({ text });
        expect(['PID.5.1', 'PID.5.2', 'PID.8'].map((path) => message.get(path).toString())).to.deep.equal([
          family,
          given,
          'F',
        ]);
      }),
      seeded,
    );
  });

  it("gives a time the site's offset of that day", () => {
    expect(timestamp('2026-03-02T13:50:00Z', 'Australia/Brisbane')).to.equal('20260302235000+1000');
    expect(timestamp('2026-01-15T13:30:00Z', 'Australia/Adelaide')).to.equal('20260116000000+1030');
    expect(timestamp('2026-07-15T03:30:00Z', 'America/New_York')).to.equal('20260714233000-0400');
    expect(timestamp('2026-07-15T03:30:00Z', 'UTC')).to.equal('20260715033000+0000');
  });
});
