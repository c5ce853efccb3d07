import { expect } from 'chai';
import { draftOf } from '../../../test/support/report-cases.ts';
import { keysOf, STUDY_TYPES } from '../entities/choices.ts';
import { isPlaceholder } from './placeholders.ts';
import { RULES } from './rules/all.ts';
import { elementsOf, optionOf } from './template.ts';
import { TEMPLATES } from './templates.ts';
import { wordingIn } from './translation.ts';

describe('the built-in templates', () => {
  const all = Object.values(TEMPLATES);
  const isOption = (id: string, value: string) => all.some((template) => optionOf(template, id, value));

  it('cover every type of study', () => {
    expect(Object.keys(TEMPLATES)).to.have.members(keysOf(STUDY_TYPES));
  });

  it('name only options that exist in their claims and exclusions', () => {
    const { claims, diastolicExclusions } = TEMPLATES.ECHO!.rules;
    const options = all.flatMap((template) =>
      [...elementsOf(template).values()].flatMap((element) => Object.values(element.options ?? {})),
    );
    const named: [string, string[]][] = [
      ...claims.map(({ element, means }): [string, string[]] => [element, means]),
      ...Object.entries(diastolicExclusions).map(([id, words]): [string, string[]] => [id, Object.keys(words)]),
      ...options.flatMap((option) => Object.entries(option.excludes ?? {})),
    ];
    expect(
      named.flatMap(([id, values]) => values.filter((value) => !isOption(id, value)).map((value) => `${id}.${value}`)),
    ).to.eql([]);
  });

  it('conclude every abnormal finding, but for a mild leak and what the stress result repeats', () => {
    const unconcluded = all.flatMap((template) =>
      [...elementsOf(template)].flatMap(([id, { options = {} }]) =>
        Object.entries(options).flatMap(([key, { weight, conclusion }]) =>
          weight && !conclusion ? `${id}.${key}` : [],
        ),
      ),
    );
    expect(unconcluded.filter((id) => !/regurgitation\.mild$|wallMotion\.inducible$/.test(id))).to.eql([]);
  });

  for (const type of keysOf(TEMPLATES)) {
    const template = TEMPLATES[type]!;

    it(`${type} names only placeholders, measures, rules, schemes and options that exist`, () => {
      const elements = [...elementsOf(template).values()];
      const placeholders = [
        ...Object.values(wordingIn(template, type))
          .join()
          .matchAll(/\{(.+?)\}/g),
      ].map(([, name]) => name!);
      const names = [...placeholders, ...elements.flatMap(({ measures = [] }) => measures)];
      expect(names.filter((name) => !isPlaceholder(name, template))).to.eql([]);
      expect(
        elements.filter(
          ({ rule, scheme }) => (rule && !(rule in RULES)) || (scheme && !(scheme in template.rules.schemes)),
        ),
      ).to.eql([]);
      const findings = Object.values(template.sentenceTemplates).flatMap((set) => Object.entries(set.findings));
      expect(findings.filter(([id, { value }]) => !optionOf(template, id, value))).to.eql([]);
    });

    it(`${type} gives a normal study that can be signed without a warning`, () => {
      const entries = { 'peak.heartRate': 160, calciumTotalEntered: 0 };
      const draft = draftOf({}, { type }).with({ entries }).calledNormal();
      expect([...draft.blocking, ...draft.warnings]).to.eql([]);
      expect(draft.body.conclusions).not.to.be.empty;
    });
  }
});
