import { plural } from '@chordae/domain/counts.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { isNullable, text, type Field } from '@chordae/domain/entities/model/field.ts';
import { pickersOf, type Picker } from '@chordae/domain/entities/model/relations.ts';
import { entityHeading, fieldLabel } from '@chordae/domain/entities/model/wording.ts';
import { invalid } from '@chordae/domain/errors.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Controller } from 'react-hook-form';
import { Link, useLocation, useNavigate } from 'react-router';
import { adminPath, apiPath, refreshAll } from '../records.ts';
import { ReferenceSelect } from '../ReferenceSelect.tsx';
import { Value } from '../Value.tsx';
import { CONFIRMATION, problemOf, rulesOf } from './checks.ts';
import { listItems, type FileChanges } from './draft.ts';
import { FieldInput } from './FieldInput.tsx';
import { FileField } from './FileField.tsx';
import { SaveFailure } from './SaveFailure.tsx';
import { JsonValue, RelatedLists, Section, Shown, ToldOnce } from './Shown.tsx';
import { chosenIn, useRecordForm, type Loaded, type Mode } from './use-record-form.ts';

const CONFIRMING = text({ secret: true, label: 'Confirm Password' });
const isWide = (field: Field): boolean => field.kind === 'longText' || (field.kind === 'json' && !listItems(field));

export function EntityForm({ entity, mode, ...loaded }: Loaded & { entity: Entity; mode: Mode }): ReactElement {
  const { record, titles, lists } = loaded;
  const { form, editable, timeZone, save } = useRecordForm(entity, mode, loaded);
  const [navigate, { key: visit }] = [useNavigate(), useLocation()];
  const leave = (): void => void (visit === 'default' ? navigate(adminPath(entity)) : navigate(-1));
  const {
    mutate,
    data: saved,
    error,
    isPending,
  } = useMutation({
    mutationFn: save,
    onSuccess() {
      toastSuccess(`Successfully ${record ? 'edited' : 'added'} ${entityHeading(entity)}`);
      void refreshAll();
      if (record || !entity.answeredOnce) leave();
    },
  });
  const fieldOf = (name: string): Field => entity.fields[name] ?? entity.derived?.[name] ?? CONFIRMING;
  const labelOf = (name: string): string => fieldLabel(name, entity.fields[name] ?? entity.derived?.[name] ?? text());

  function hintOf(field: Field): string | undefined {
    if (field.secret && record) return 'Leave empty to keep it.';
    return field.hint ?? (field.kind === 'instant' ? `In ${timeZone} time.` : undefined);
  }

  function input(name: string): ReactElement {
    const field = fieldOf(name);
    const label = fieldLabel(name, field);
    const fileProps = field.file && {
      label,
      rules: field.file,
      path: `${apiPath(entity)}/${record?.id}/${name}`,
      stored: record?.[name],
    };
    if (mode === 'view' && fileProps) return <FileField key={name} {...fileProps} />;
    return (
      <div key={name} title={rulesOf(field)} data-wide={(isWide(field) && !field.file) || undefined}>
        <Controller
          name={name}
          control={form.control}
          rules={{ validate: (_, drafts) => problemOf(entity, name, drafts, record?.id) }}
          render={({ field: { value, onChange, onBlur, ref }, fieldState }) => {
            const shown = { label, error: fieldState.error?.message, onChange };
            if (fileProps) return <FileField {...fileProps} {...shown} changes={value as FileChanges} />;
            const withAsterisk = !isNullable(field) && field.kind !== 'json' && !(field.secret && record);
            return (
              <FieldInput
                {...shown}
                {...{ field, onBlur, withAsterisk }}
                description={shown.error ? undefined : hintOf(field)}
                draft={value}
                inputRef={ref}
              />
            );
          }}
        />
      </div>
    );
  }

  function display(name: string): ReactElement {
    const [field, value] = [fieldOf(name), record?.[name]];
    const isJson = field.kind === 'json' && isWide(field) && value !== null;
    const shown = Array.isArray(value) && !isJson ? value.join(', ') : value;
    return (
      <Shown key={name} label={labelOf(name)} wide={isWide(field)}>
        {isJson ? (
          <JsonValue value={value} />
        ) : (
          <Value field={field} value={shown} titles={titles} timeZone={timeZone} />
        )}
      </Shown>
    );
  }

  function picking(picker: Picker): ReactElement {
    const [{ name }, label] = [picker.relation, plural(entityHeading(picker.of))];
    if (mode === 'view') {
      return (
        <Shown key={name} label={label}>
          {chosenIn(lists[name], picker)
            .map((id) => titles[id])
            .join('\n') || '–'}
        </Shown>
      );
    }
    return (
      <Controller
        key={name}
        name={name}
        control={form.control}
        render={({ field }) => (
          <ReferenceSelect
            many
            label={label}
            target={picker.of}
            chosen={field.value as string[]}
            onChange={field.onChange}
          />
        )}
      />
    );
  }

  const names = Object.keys({ ...entity.fields, ...entity.derived });
  const files = names.filter((name) => fieldOf(name).file);
  const inputs = editable
    .filter((name) => !files.includes(name))
    .flatMap((name) => (name === 'password' ? [name, CONFIRMATION] : [name]));
  const { flags = [], others = [] } = Object.groupBy(inputs, (name) =>
    fieldOf(name).kind === 'boolean' ? 'flags' : 'others',
  );
  const displayed = record
    ? names.filter((name) => !editable.includes(name) && !files.includes(name) && !fieldOf(name).secret)
    : [];
  const { common = [], own = [] } = Object.groupBy(displayed, (name) =>
    ['id', 'created', 'modified'].includes(name) ? 'common' : 'own',
  );
  const { id: _id, ...told } = saved ?? {};
  return (
    <Stack
      component="form"
      gap={10}
      flex={1}
      mih={0}
      maw={1320}
      onSubmit={form.handleSubmit(
        (drafts) => mutate(drafts),
        () => toastError(invalid([]).message, ''),
      )}
    >
      <Group gap={8} wrap="nowrap">
        <Text size="sm" fw={600} mr="auto" truncate>
          {record && titles[record.id]}
        </Text>
        <Button variant="default" flex="none" onClick={leave}>
          Cancel
        </Button>
        {mode !== 'view' && (
          <Button type="submit" flex="none" loading={isPending}>
            Submit
          </Button>
        )}
        {mode === 'view' && record?.actions.includes('update') && (
          <Button component={Link} flex="none" to={adminPath(entity, 'edit', record.id)}>
            Edit
          </Button>
        )}
      </Group>
      {error && <SaveFailure error={error} labelOf={labelOf} />}
      <Stack gap={10} style={{ overflowY: 'auto' }}>
        <Section>
          {others.map(input)}
          {mode === 'view' && own.map(display)}
          {pickersOf(entity).map(picking)}
          {flags.length > 0 && (
            <Group data-wide gap="6px 28px" align="start">
              {flags.map(input)}
            </Group>
          )}
        </Section>
        <Section title="Files">{files.map(input)}</Section>
        <Section title="Record">{[...(mode === 'view' ? [] : own), ...common].map(display)}</Section>
        {mode === 'view' && record && <RelatedLists entity={entity} id={record.id} />}
      </Stack>
      <Modal
        opened={Boolean(saved && !record && entity.answeredOnce)}
        title={`New ${entityHeading(entity)}`}
        closeOnClickOutside={false}
        onClose={leave}
      >
        <ToldOnce told={told} />
      </Modal>
    </Stack>
  );
}
