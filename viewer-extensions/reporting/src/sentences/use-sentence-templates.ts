import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { SentenceTemplate } from '@chordae/domain/entities/reports.ts';
import { mergeSentences } from '@chordae/domain/reports/edits.ts';
import type { SentenceSet } from '@chordae/domain/reports/template.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { useQuery } from '@tanstack/react-query';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';

export const SENTENCES_PATH = '/api/entity/SentenceTemplateEntity';
export const SENTENCES_KEY = ['sentenceTemplates'];
export const NORMAL_STUDY = 'Normal study';
export const OWNERS = ['Mine', 'This site', 'Built in'] as const;

export interface Sentences {
  /** Of one that is stored, and that this user may change. */
  id?: string;
  name: string;
  owner: (typeof OWNERS)[number];
  sentences: SentenceSet;
}

interface SentenceTemplates {
  /** A person's own first, then the site's, then the built-in ones. */
  all: Sentences[];
  fill: (template: Sentences) => void;
  fillAsNormal: () => void;
}

export function useSentenceTemplates(): SentenceTemplates {
  const { edit } = useSession();
  const { studyType, siteId } = useOpenStudy();
  const builtIn = useReport(({ context }) => context.template.sentenceTemplates);
  const { data } = useQuery({
    queryKey: [...SENTENCES_KEY, studyType],
    queryFn: () => api.get<Page<Presented<typeof SentenceTemplate>>>(SENTENCES_PATH, { studyType, orderBy: 'name' }),
  });
  const stored = (data?.data ?? [])
    .filter((row) => row.userId !== null || row.siteId === siteId)
    .map(({ id, name, sentences, userId, actions }): Sentences => ({
      ...(actions.includes('update') && { id }),
      name,
      sentences,
      owner: userId ? 'Mine' : 'This site',
    }));
  const all = [
    ...stored,
    ...Object.entries(builtIn).map(([name, sentences]): Sentences => ({ name, sentences, owner: 'Built in' })),
  ].toSorted((a, b) => OWNERS.indexOf(a.owner) - OWNERS.indexOf(b.owner));
  const fill = ({ name, sentences }: Sentences): void =>
    edit((content, context) => (content.plainText ? content : mergeSentences(content, context, name, sentences)));
  const normal = all.find(({ name }) => name.toLowerCase() === NORMAL_STUDY.toLowerCase());
  return { all, fill, fillAsNormal: () => normal && fill(normal) };
}
