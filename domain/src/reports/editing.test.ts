import { expect } from 'chai';
import * as fc from 'fast-check';
import { draftOf, type Draft } from '../../../test/support/report-cases.ts';
import {
  addConclusion,
  mergeSentences,
  removeConclusion,
  restoreDraft,
  sentencesOf,
  toggleConclusion,
  typeConclusion,
  typeFinding,
} from './edits.ts';
import { settle, word } from './phrase.ts';
import { typeText } from './text.ts';
import { allSegments } from './wall-motion.ts';

const concluding = (draft: Draft, sentence: string) =>
  draft.edit((content) => addConclusion(content, { id: sentence, sentence }));
const typing = (draft: Draft, id: string, change: (sentence: string) => string) =>
  draft.edit((content) => typeFinding(content, id, change(draft.sentence(id) ?? '')));

describe('editing a draft', () => {
  const draft = draftOf({ efBiplane: 60, tapse: 2.2 });

  it('lets the rules change and withdraw what is theirs', () => {
    expect(draft.remeasured({ efBiplane: 35 }).body.conclusions).to.eql([
      'Moderately reduced left ventricular systolic function (EF 35%).',
    ]);
  });

  it('keeps a person’s words while their numbers follow, and says when the grade no longer fits', () => {
    const edited = typing(draft, 'lv.systolic', (sentence) => sentence.replace('is normal', 'is entirely normal'));
    const later = edited.remeasured({ efBiplane: 51 });
    expect(later.sentence('lv.systolic')).to.equal(
      'Left ventricular systolic function is entirely normal (EF 51% by biplane method of discs).',
    );
    expect(later.warnings).to.eql([
      'Left ventricle, Systolic function: the report says “Normal”, but the findings give “Mildly reduced” (EF biplane 51%).',
    ]);
    expect(later.edit((content) => restoreDraft(content, 'lv.systolic')).option('lv.systolic')).to.equal('mild');
  });

  it('leaves alone a number that a person typed over', () => {
    const edited = typing(draft, 'rv.systolic', (sentence) => sentence.replace('2.2', '2.0'));
    expect(edited.remeasured({ tapse: 2.5 }).sentence('rv.systolic')).to.contain('TAPSE 2.0 cm');
  });

  it('does not bring back a removed conclusion or an emptied element until the grade changes', () => {
    const removed = draft.edit((content) => removeConclusion(content, 'lv.systolic')).choose({ 'rv.systolic': null });
    expect(removed.remeasured({ efBiplane: 62, tapse: 2.3 }).body.conclusions).to.eql([]);
    const worse = removed.remeasured({ efBiplane: 25, tapse: 1.1 });
    expect(worse.body.conclusions).to.eql(['Severely reduced left ventricular systolic function (EF 25%).']);
    expect(worse.warnings.join()).to.contain('“Reduced”, which the report leaves out');
  });

  it('adds a finding to the conclusions by its checkbox, and takes it out again', () => {
    const toggle = (each: Draft) => each.edit((content) => toggleConclusion(content, 'lv.size'));
    const listed = toggle(draftOf({ lvidd: 5 }));
    expect(listed.body.conclusions).to.eql(['The left ventricle is normal in size (LVIDd 5.0 cm).']);
    expect(toggle(listed).body.conclusions).to.eql([]);
  });

  it('keeps a reworded conclusion when its finding changes, and warns', () => {
    const later = draft
      .edit((content) => typeConclusion(content, 'rv.systolic', 'Good right heart.'))
      .remeasured({ tapse: 1.2 });
    expect(later.body.conclusions).to.eql(['Good right heart.']);
    expect(later.warnings.join()).to.contain('was “Normal”; it is now “Reduced”');
  });

  it('carries a person’s sentences to another patient with that patient’s numbers', () => {
    const set = sentencesOf(
      concluding(
        typing(draft, 'other.notes', () => 'Annular excursion {tapse}.'),
        'EF is {efBiplane}.',
      ).content,
    );
    const other = draftOf({ efBiplane: 55, tapse: 1.9 }).edit((content, context) =>
      mergeSentences(content, context, 'Mine', set),
    );
    expect(other.text).to.contain('Annular excursion 1.9 cm.').and.to.contain('EF is 55%.');
  });

  it('as one text keeps every line, with its numbers live and its grades checked', () => {
    const edited = draft.edit((content, { template }) =>
      typeText(content, template, `Seen with Dr Lee.\n${draft.text}`),
    );
    const later = edited.remeasured({ efBiplane: 35, tapse: 2.2 });
    expect(later.body.conclusions[0]).to.equal('Normal left ventricular systolic function (EF 35%).');
    expect(later.body.findings.map(({ heading }) => heading)).to.eql(['', 'Left ventricle', 'Right ventricle']);
    expect(later.warnings.join()).to.contain('beside EF biplane 35%');
  });

  it('never alters what was typed, whatever the edits', async () => {
    const lookup = (name: string) => ({ a: '1.0 cm', b: '60%' })[name] ?? null;
    const keystrokes = fc.array(fc.tuple(fc.nat(60), fc.nat(8), fc.stringMatching(/^[ 01.cm%()[\]\n é]{0,4}$/)), {
      maxLength: 12,
    });
    await fc.assert(
      fc.property(keystrokes, (edits) => {
        let phrase = word('Walls {a} and {a} [EF {b}; GLS {c}].', lookup);
        for (const [at, removed, inserted] of edits) {
          const sentence = phrase.sentence.slice(0, at) + inserted + phrase.sentence.slice(at + removed);
          phrase = settle({ ...phrase, sentence }, lookup);
          expect(phrase.sentence).to.equal(sentence);
        }
      }),
      { seed: 4 },
    );
  });
});

describe('the checks before signing', () => {
  const weak = draftOf({ efBiplane: 30, tapse: 2.2, avVmax: 1.2 });

  const typed: [sentence: string, warns: boolean][] = [
    ['Normal systolic function.', true],
    ['LV systolic function is normal.', true],
    ['Preserved ejection fraction.', true],
    ['LVEF 55%.', true],
    ['Severe aortic stenosis.', true],
    ['EF 30-35%.', false],
    ['Abnormal systolic function.', false],
    ['Normal right ventricular systolic function.', false],
    ['Right ventricular systolic function is normal.', false],
    ['No severe aortic stenosis.', false],
  ];
  for (const [sentence, warns] of typed) {
    it(`${warns ? 'question' : 'pass'} “${sentence}” beside an EF of 30%`, () =>
      expect(concluding(weak, sentence).warnings).to.have.length(Number(warns)));
  }

  it('question “normal” beside an EF of 30% even where no range applies', () => {
    const ungraded = draftOf({ efBiplane: 30 }, { subject: { gender: 'NA', age: null } }).choose({
      'lv.systolic': 'normal',
    });
    expect(ungraded.warnings.join()).to.contain('“Normal” beside EF biplane 30%');
  });

  it('question “no regional abnormality” beside a plotted defect, chosen or typed', () => {
    const plotted = weak.with({ rwmaPlotData: { Rest: allSegments('1').with(3, '3') } });
    expect(plotted.choose({ 'lv.wallMotion': 'normal' }).warnings.join()).to.contain('Regional abnormality');
    expect(concluding(plotted, 'No regional wall motion abnormality.').warnings).to.have.length(1);
  });

  it('question findings that exclude each other', () => {
    expect(weak.calledNormal().choose({ 'tv.regurgitation': 'severe' }).warnings.join()).to.contain('contradicts');
  });

  it('block a blank, a placeholder without a value and a report without a conclusion', () => {
    expect(weak.choose({ 'atria.septum': 'secundum' }).blocking).to.eql([
      'Atria, Atrial septum: ___ is not filled in.',
    ]);
    expect(concluding(draftOf({}), 'Root {aorticRoot}.').blocking).to.eql([
      'Conclusion 1: {aorticRoot} is not filled in.',
    ]);
    expect(concluding(draftOf({}), '  ').blocking).to.eql(['The report has no conclusion.']);
  });
});
