import { invalidField } from '@chordae/domain/errors.ts';
import { TAGS, type Keyword } from '@chordae/domain/images/tags.ts';
import { MATCHERS, type Keys } from './matching.ts';
import { SearchQuery, type DicomWebCall } from './scope.ts';

export interface SearchRequest {
  keys: Keys;
  fuzzy: boolean;
  offset: number;
  limit: number;
  /** Further tags to answer, or `ALL`. */
  included: Set<string>;
}

const SEARCHABLE = new Map((Object.keys(MATCHERS) as Keyword[]).map((keyword) => [TAGS[keyword], keyword]));

const tagNamed = (name: string): string => (Object.hasOwn(TAGS, name) ? TAGS[name as Keyword] : name.toUpperCase());

export function readSearchRequest(query: DicomWebCall['query'], maxLimit: number): SearchRequest {
  const included = new Set(query.includefield?.flatMap((names) => names.split(',').map(tagNamed)));
  const keys: Keys = {};
  for (const [name, given = ''] of Object.entries(query)) {
    if (Object.hasOwn(SearchQuery.properties, name)) continue;
    included.add(tagNamed(name));
    const value = String(given).trim();
    if (!/[^*]/.test(value)) continue;
    const keyword = SEARCHABLE.get(tagNamed(name));
    // Ignoring it would answer with other patients' studies as though they matched.
    if (!keyword)
      throw invalidField(name, `${name} cannot be searched. These can: ${[...SEARCHABLE.values()].join(', ')}.`);
    keys[keyword] = value;
  }
  return {
    keys,
    included,
    offset: query.offset ?? 0,
    limit: Math.min(query.limit || maxLimit, maxLimit),
    fuzzy: query.fuzzymatching ?? false,
  };
}
