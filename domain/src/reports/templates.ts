import { LAYOUTS, SECTIONS } from '@chordae/templates/reports/all.ts';
import rules from '@chordae/templates/reports/rules.json' with { type: 'json' };
import type { StudyType } from '../entities/choices.ts';
import { mapValues } from './content.ts';
import { stageLabels } from './stages.ts';
import type { Section, Template } from './template.ts';

interface Layout extends Omit<Template, 'sections' | 'rules' | 'stages'> {
  /** The file of each section. */
  sections: Record<string, string>;
  /** Ids of elements that those sections have and this report does not. */
  omit?: string[];
  labels?: Record<string, string>;
}

function assemble({ omit = [], labels, ...layout }: Layout, studyType: string): Template {
  const sections = mapValues(layout.sections, (file, sectionKey) => {
    const section = SECTIONS[file as keyof typeof SECTIONS] as Omit<Section, 'name'>;
    const elements = Object.entries(section.elements).filter(([key]) => !omit.includes(`${sectionKey}.${key}`));
    return {
      ...section,
      name: file,
      label: labels?.[sectionKey] ?? section.label,
      elements: Object.fromEntries(elements),
    };
  });
  return { ...layout, sections, rules, stages: stageLabels(studyType) };
}

export const TEMPLATES = mapValues<Layout, Template>(LAYOUTS, assemble) as Record<StudyType, Template>;
