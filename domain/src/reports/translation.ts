import { mapValues } from './content.ts';
import type { Template } from './template.ts';

/** A site's own wording, by key: `left-ventricle.size.mild.sentence`, `ECHO.lv.heading` or `ECHO.title`. */
export type Translation = Record<string, string>;

/** Passes each piece of a template's wording, with its key, through `replace`. */
function reword(template: Template, studyType: string, replace: (key: string, wording: string) => string): Template {
  const sections = mapValues(template.sections, (section, sectionKey) => ({
    ...section,
    label: replace(`${studyType}.${sectionKey}.heading`, section.label),
    elements: mapValues(section.elements, (element, elementKey) => {
      const id = `${section.name}.${elementKey}`;
      const options = mapValues(element.options ?? {}, (option, value) => ({
        ...option,
        label: replace(`${id}.${value}.label`, option.label),
        sentence: replace(`${id}.${value}.sentence`, option.sentence),
        ...(typeof option.conclusion === 'string' && {
          conclusion: replace(`${id}.${value}.conclusion`, option.conclusion),
        }),
      }));
      return { ...element, label: replace(`${id}.label`, element.label), ...(element.options && { options }) };
    }),
  }));
  return { ...template, title: replace(`${studyType}.title`, template.title), sections };
}

export function translate(template: Template, studyType: string, translation: Translation): Template {
  if (Object.keys(translation).length === 0) return template;
  return reword(template, studyType, (key, wording) => translation[key] ?? wording);
}

/** Every key that a translation may set, with its built-in wording. */
export function wordingIn(template: Template, studyType: string): Translation {
  const all: Translation = {};
  reword(template, studyType, (key, wording) => (all[key] = wording));
  return all;
}
