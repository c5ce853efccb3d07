import { asActor } from '@chordae/domain/access/current-user.ts';
import { maySetField } from '@chordae/domain/access/field-rights.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { pickersOf, type Picker } from '@chordae/domain/entities/model/relations.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { isEqual } from 'es-toolkit';
import { useForm, type UseFormReturn } from 'react-hook-form';
import { useSignedInUser } from '../../accounts/SignedIn.tsx';
import { useTimeZone, type Item, type Titles } from '../records.ts';
import { CONFIRMATION } from './checks.ts';
import { fromDraft, toDraft, type Draft } from './draft.ts';
import { saveRecord } from './save.ts';

export type Mode = 'create' | 'edit' | 'view';
type Drafts = Record<string, Draft>;

export interface Loaded {
  record?: Item;
  titles: Titles;
  /** The rows of each list that the form edits, by its name. */
  lists: Record<string, Item[]>;
}

interface RecordForm {
  form: UseFormReturn<Drafts>;
  /** The fields that this user may set. */
  editable: string[];
  timeZone: string;
  /** Sends only what was changed, so that it undoes nobody else's work. */
  save: (drafts: Drafts) => Promise<Record<string, string>>;
}

export const chosenIn = (rows: Item[] = [], { through = 'id' }: Picker): string[] =>
  rows.map((row) => row[through] as string);

export function useRecordForm(entity: Entity, mode: Mode, { record, lists }: Loaded): RecordForm {
  const actor = asActor(useSignedInUser());
  const timeZone = useTimeZone()(record?.siteId);
  const fieldOf = (name: string): Field => entity.fields[name] as Field;
  const maySet = (name: string): boolean =>
    Boolean(fieldOf(name).file) || maySetField(actor, entity, name, record ?? {}, record ? 'update' : 'create');
  const editable = mode === 'view' ? [] : Object.keys(entity.fields).filter(maySet);
  const pickers = pickersOf(entity);
  const startOf = (name: string): unknown =>
    record ? record[name] : (entity.view?.defaults[name] ?? fieldOf(name).suggested ?? fieldOf(name).default);
  const initial: Drafts = Object.fromEntries([
    ...editable.map((name) => [name, toDraft(fieldOf(name), startOf(name), timeZone)]),
    ...pickers.map((picker) => [picker.relation.name, chosenIn(lists[picker.relation.name], picker)]),
    [CONFIRMATION, ''],
  ]);
  const form = useForm<Drafts>({ defaultValues: initial, mode: 'onBlur' });

  async function save(drafts: Drafts): Promise<Record<string, string>> {
    const isChanged = (name: string): boolean => !isEqual(drafts[name], initial[name]);
    const values = editable
      .filter((name) => isChanged(name) || (!record && fieldOf(name).suggested !== undefined))
      .map((name) => [name, fromDraft(fieldOf(name), drafts[name] as Draft, timeZone)]);
    const changedLists = pickers.filter(({ relation }) => isChanged(relation.name));
    const members = changedLists.map(({ relation: { name }, through = 'id' }) => [
      name,
      (drafts[name] as string[]).map((chosen) => {
        const joined = lists[name]?.find((row) => row[through] === chosen);
        return joined ? { id: joined.id } : { [through]: chosen };
      }),
    ]);
    try {
      const input = { id: record?.id, ...Object.fromEntries([...values, ...members]) };
      return await saveRecord(
        entity,
        input,
        changedLists.map(({ relation }) => relation.name),
      );
    } catch (error) {
      for (const { field, message } of error instanceof ApiError ? error.errors : []) {
        const [name = ''] = field.split('.');
        if (editable.includes(name)) form.setError(name, { message }, { shouldFocus: true });
      }
      throw error;
    }
  }
  return { form, editable, timeZone, save };
}
