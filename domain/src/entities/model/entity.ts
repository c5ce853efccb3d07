import type { Rule } from '../../access/rules.ts';
import { instant, text, type Field } from './field.ts';

type Fields = Record<string, Field>;
type CrudAction = 'read' | 'create' | 'update' | 'delete';

const commonFields = {
  id: text({ filled: true, exact: true, maxLength: 36 }),
  created: instant({ filled: true }),
  modified: instant({ filled: true }),
};

/** Some of another entity's rows and fields under a name of their own. It has no table. */
export interface View {
  of: Entity;
  /** Its rows are those whose list field holds this item. */
  holding: { field: string; item: string };
  /** What a row made through the view starts with. */
  defaults: Record<string, unknown>;
}

interface Declaration<Own extends Fields, Action extends string> {
  name: `${string}Entity`;
  table: string;
  label: string;
  fields: Own;
  /** An action with no rule is denied to everyone but the system. */
  rights: Record<Action, Rule>;
  /** The reference whose site this row shares. The store copies it into `siteId`. */
  siteFrom?: NoInfer<keyof Own & string>;
  /** Reading it is audited as seeing the patient. */
  patientData?: true;
  /** Its rows wait for a person in reconciliation, so open pages are told when they change. */
  held?: true;
  /** Machinery whose changes are not worth an audit entry. */
  unaudited?: true;
  indexes?: NoInfer<(keyof Own & string) | keyof typeof commonFields>[][];
  uniques?: NoInfer<keyof Own & string>[][];
  /** The fields that name a row to a person. By default its name, or else its first required fields. */
  title?: NoInfer<keyof Own & string>[];
  /** The columns of its list in the administration area. By default its first short fields. */
  columns?: NoInfer<(keyof Own & string) | keyof typeof commonFields>[];
  /** It grows with a clinic's work, so what its list sorts by and searches in is indexed. */
  large?: true;
  /** Texts that the call which creates a row answers, and that are not kept. */
  answeredOnce?: string[];
  /** Read-only, with no column: the API works them out when they are asked for. */
  derived?: Fields;
  view?: View;
}

export interface Entity<All extends Fields = Fields, Action extends string = string> {
  name: string;
  table: string;
  label: string;
  fields: All;
  rights: Partial<Record<Action, Rule>>;
  siteFrom?: string;
  patientData?: true;
  held?: true;
  unaudited?: true;
  indexes?: string[][];
  uniques?: string[][];
  title?: string[];
  columns?: string[];
  large?: true;
  answeredOnce?: string[];
  derived?: Fields;
  view?: View;
}

export function defineEntity<Own extends Fields, Action extends string>(
  declaration: Declaration<Own, Action>,
): Entity<typeof commonFields & Own, Action | CrudAction> {
  const rights: Partial<Record<string, Rule>> = declaration.rights;
  return { ...declaration, rights, fields: { ...commonFields, ...declaration.fields } };
}

type Types<F> = F extends Field<infer Value, infer Needed> ? { value: Value; needed: Needed } : never;
type NeededKey<E extends Entity> = {
  [Key in keyof E['fields']]: Types<E['fields'][Key]>['needed'] extends true ? Key : never;
}[keyof E['fields']];

export type Row<E extends Entity> = { id: string } & {
  [Key in keyof E['fields']]: Types<E['fields'][Key]>['value'];
};
export type NewRow<E extends Entity> = Partial<Row<E>> & Pick<Row<E>, NeededKey<E>>;
export type ActionOf<E extends Entity> = keyof E['rights'] & string;
/** A row as the API answers it, with what its reader may do to it. */
export type Presented<E extends Entity> = Row<E> & { actions: ActionOf<E>[] };
