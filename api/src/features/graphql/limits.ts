import { formatCount } from '@chordae/domain/counts.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { sum } from 'es-toolkit/math';
import {
  GraphQLError,
  isExecutableDefinitionNode,
  Kind,
  parse,
  type DocumentNode,
  type FragmentDefinitionNode,
  type GraphQLResolveInfo,
  type SelectionSetNode,
  type Source,
} from 'graphql';

const MOST_TOKENS = 5000;
const MOST_DEPTH = 8;
const MOST_FIELDS = 500;
const MOST_COST = 250_000;
/** In units of one answered value. */
const [RECORD_COST, QUERY_COST] = [5, 2500];

interface Size {
  /** The fields that it asks of one record. */
  own: number;
  all: number;
  depth: number;
}

type Fragments = (name: string) => FragmentDefinitionNode | undefined;

const sizes = new WeakMap<SelectionSetNode, Size>();

/** With fragments written out. Each selection is measured once, however often it is spread. */
function sizeOf(selections: SelectionSetNode | undefined, fragments: Fragments): Size {
  const size = { own: 0, all: 0, depth: 0 };
  if (!selections || sizes.has(selections)) return (selections && sizes.get(selections)) ?? size;
  // Set first, so that a fragment which spreads itself ends here. Another rule refuses it.
  sizes.set(selections, size);
  for (const node of selections.selections) {
    const inside = node.kind === Kind.FRAGMENT_SPREAD ? fragments(node.name.value)?.selectionSet : node.selectionSet;
    const { own, all, depth } = sizeOf(inside, fragments);
    const isField = node.kind === Kind.FIELD;
    // Introspection nests deeply by nature, and graphql-js limits it.
    const nested = isField && node.name.value.startsWith('__') ? 1 : depth + Number(isField);
    Object.assign(size, {
      own: size.own + (isField ? 1 : own),
      all: size.all + all + Number(isField),
      depth: Math.max(size.depth, nested),
    });
  }
  return size;
}

/** Refuses an oversized query before it is validated, which takes time by the square of its fields. */
export function parseWithinLimits(source: string | Source): DocumentNode {
  const document = parse(source, { maxTokens: MOST_TOKENS });
  const definitions = document.definitions.filter(isExecutableDefinitionNode);
  const fragments = new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );
  const refusal = (code: string, message: string): GraphQLError => new GraphQLError(message, { extensions: { code } });
  for (const { kind, selectionSet } of definitions) {
    const { depth, all } = sizeOf(selectionSet, (name) => fragments.get(name));
    if (kind === Kind.OPERATION_DEFINITION && depth > MOST_DEPTH)
      throw refusal('TOO_DEEP', `The query nests ${depth} deep, and the limit is ${MOST_DEPTH}.`);
    if (all > MOST_FIELDS) throw refusal('TOO_COSTLY', `The query names more than the limit of ${MOST_FIELDS} fields.`);
  }
  return document;
}

/** What one request may still cost. It is charged by what is really read, so a wide query over few rows is cheap. */
export class Budget {
  #left = MOST_COST;
  #refusal: ApiError | undefined;

  get recordsLeft(): number {
    return Math.ceil(this.#left / RECORD_COST) + 1;
  }

  query(count = 1): void {
    this.#spend(count * QUERY_COST);
  }

  read(records: number): void {
    this.#spend(records * RECORD_COST);
  }

  answer<Item>(records: Item[], { fieldNodes, fragments }: GraphQLResolveInfo): Item[] {
    const fields = fieldNodes.map((node) => sizeOf(node.selectionSet, (name) => fragments[name]).own);
    this.#spend(records.length * sum(fields));
    return records;
  }

  #spend(cost: number): void {
    this.#left -= cost;
    if (this.#left >= 0) return;
    const message = `The query costs more than the limit of ${formatCount(MOST_COST)}. Ask for fewer records or fields.`;
    throw (this.#refusal ??= new ApiError(400, 'TOO_COSTLY', message));
  }
}
