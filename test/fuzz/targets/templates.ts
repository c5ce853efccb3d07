import { builtIn, compile, TemplateError } from '@chordae/api/features/documents/fill.ts';
import { reportHtml } from '@chordae/api/features/documents/pdf/html.ts';
import { checkedHtmlSource, checkedTextTemplate } from '@chordae/api/features/documents/uploads/text-templates.ts';
import { trialDocument } from '@chordae/api/features/documents/uploads/trial.ts';
import { checkedWordTemplate } from '@chordae/api/features/documents/uploads/word-template.ts';
import { WORD_ESSENTIALS, wordFile } from '../../support/report-files.ts';
import { mutated, type Dice } from '../mutate.ts';
import type { Target } from '../target.ts';

const TAGS = [
  '{{',
  '}}',
  '{{/each}}',
  '{{#each @root.findings}}',
  '{{#if this}}',
  '{{else}}',
  '{{> missing}}',
  '{{this}}',
  '{{constructor}}',
  '{{lookup this "__proto__"}}',
  '{{left title 400000000}}',
  '{{alignedTable title}}',
  '{{unbroken 1}}',
  '{{#*inline "a"}}{{> a}}{{/inline}}{{> a}}',
  '{{!--',
  '(',
  '<',
  ' ',
  '\n',
];
const WORD_TAGS = [
  '{{',
  '}}',
  '{{#findings}}',
  '{{/findings}}',
  '{{^a}}',
  '{{.}}',
  '<w:p>',
  '</w:t>',
  '<',
  '&',
  '</w:body>',
];
const [text, html] = ['report.txt.hbs', 'report.html.hbs'].map((name) => Buffer.from(builtIn(name)));
const word = Buffer.from(WORD_ESSENTIALS.join('\n'));
const wordWith = (dice: Dice): Buffer => wordFile(mutated(dice, word, WORD_TAGS).toString().split('\n'));

const READERS = [
  checkedTextTemplate,
  (bytes: Buffer) => reportHtml(trialDocument(), { template: compile(checkedHtmlSource(bytes), 'html') }),
  checkedWordTemplate,
  checkedWordTemplate,
];

/** An input's first byte says which kind of template follows. */
export const target: Target = {
  cases: 30,
  make(dice) {
    const kind = dice.below(READERS.length);
    const makers = [
      () => mutated(dice, text!, TAGS),
      () => mutated(dice, html!, TAGS),
      () => wordWith(dice),
      () => mutated(dice, wordWith(dice)),
    ];
    return Buffer.concat([Buffer.of(kind), makers[kind]!()]);
  },
  read: (input) => READERS[input[0]!]!(input.subarray(1)),
  isRefusal: (error) => error instanceof TemplateError,
};
