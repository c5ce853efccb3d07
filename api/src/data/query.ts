import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';

interface Comparison<Value> {
  $in?: readonly Value[];
  $nin?: readonly Value[];
  $ne?: Value;
  $gt?: Value;
  $gte?: Value;
  $lt?: Value;
  $lte?: Value;
  $like?: string;
}

declare const relatedBrand: unique symbol;
interface Related {
  [relatedBrand]: true;
}

export type Where<E extends Entity> = {
  [Key in keyof Row<E>]?: Row<E>[Key] | Comparison<Row<E>[Key]> | Related;
} & { $and?: Where<E>[]; $or?: Where<E>[]; $not?: Where<E> };

export type Direction = 'asc' | 'desc';
export type Order<E extends Entity> = { [Key in keyof Row<E>]?: Direction | Related };

export interface Query<E extends Entity> {
  where?: Where<E>;
  orderBy?: Order<E>;
  limit?: number;
  offset?: number;
  /** Holds the rows until the transaction ends. */
  lock?: boolean;
}

/** A condition or an order on the row that a reference points to. That row's own rights are not asked. */
export function related<E extends Entity>(_target: E, clause: NoInfer<Where<E> | Order<E>>): Related {
  return clause as unknown as Related;
}

/** Users' text inside a `$like` pattern, where it must not act as a wildcard. */
export function escapeLike(text: string): string {
  return text.replaceAll(/[\\%_]/g, '\\$&');
}
