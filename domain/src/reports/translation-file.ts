import { invalidField } from '../errors.ts';
import { isPlaceholder } from './placeholders.ts';
import { TEMPLATES } from './templates.ts';
import { wordingIn, type Translation } from './translation.ts';

const MAX_WORDING = 1000;
const MAX_PROBLEMS_NAMED = 10;

/** Every key with its built-in wording. */
export const BUILT_IN_WORDING: Translation = Object.assign(
  {},
  ...Object.entries(TEMPLATES).map(([studyType, template]) => wordingIn(template, studyType)),
);

function problemWith(key: string, wording: unknown): string | undefined {
  if (!Object.hasOwn(BUILT_IN_WORDING, key)) return `"${key.slice(0, 100)}" is not a key of any template.`;
  if (typeof wording !== 'string' || wording.length > MAX_WORDING)
    return `"${key}" must be text of up to ${MAX_WORDING} characters.`;
  if (wording.trim() === '' && BUILT_IN_WORDING[key] !== '') return `"${key}" is empty.`;
  if (/\p{Cc}/u.test(wording)) return `"${key}" has a line break, a tab or another control character.`;
  const names = [...wording.matchAll(/\{([^{}]*)\}/g)].map(([, name = '']) => name);
  const unknown = names.find((name) => !Object.values(TEMPLATES).some((template) => isPlaceholder(name, template)));
  return unknown === undefined ? undefined : `"${key}" has {${unknown}}, which is not a placeholder.`;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidField('file', `The file is not JSON. ${(error as Error).message}`);
  }
}

/** What a site's file changes. Wording that it leaves as built in goes on following the product. */
export function readTranslation(text: string): Translation {
  const file = parse(text);
  if (typeof file !== 'object' || file === null || Array.isArray(file)) {
    throw invalidField('file', 'The file must be one JSON object, from each key to its wording.');
  }
  const changed = Object.entries(file).filter(([key, wording]) => wording !== BUILT_IN_WORDING[key]);
  const problems = changed.flatMap(([key, wording]) => problemWith(key, wording) ?? []);
  if (problems.length > 0) throw invalidField('file', problems.slice(0, MAX_PROBLEMS_NAMED).join('\n'));
  return Object.fromEntries(changed);
}
