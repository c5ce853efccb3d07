import type { Field } from '@chordae/domain/entities/model/field.ts';
import { typedProblem } from '@chordae/domain/entities/model/problems.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Group, Modal, Stack, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useForm } from 'react-hook-form';
import classes from './Admin.module.css';
import { EntityList } from './list/EntityList.tsx';
import { apiPath, refreshAll } from './records.ts';

const LABELS = {
  siteName: 'Site Name',
  primaryContactName: 'Site Contact',
  primaryContactNumber: 'Contact Number',
  primaryContactEmail: 'Contact Email',
  streetAddress: 'Site Location',
  aETitle: 'AE Title',
};
type Name = keyof typeof LABELS;
type Values = Record<Name, string> & { hl7MessagingEnabled: boolean };

// `crypto.randomUUID` needs HTTPS, which not every clinic has.
const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

const titleFor = (siteName: string): string =>
  siteName
    .normalize('NFKD')
    .toUpperCase()
    .replaceAll(/[^A-Z\d]/g, '')
    .slice(0, 16);

interface Props {
  onCreated?: (siteId: string) => unknown;
  onClose: () => void;
}

export function NewSiteModal({ onCreated, onClose }: Props): ReactElement {
  const { register, handleSubmit, setError, setValue, formState } = useForm<Values>({
    mode: 'onTouched',
    defaultValues: { aETitle: '' },
  });
  const { errors, isSubmitting } = formState;
  const [isTitleTyped, setTitleTyped] = useState(false);

  async function create(values: Values): Promise<void> {
    try {
      const name = encodeURIComponent(values.siteName.trim());
      if ((await api.get<{ id?: string }>(`${apiPath(Site)}/ValidateSiteName/${name}`)).id) {
        setError('siteName', { message: 'Choose another name' }, { shouldFocus: true });
        return toastError('Site name already exists', '');
      }
      const { id } = await api.post<{ id: string }>(apiPath(Site), {
        ...values,
        siteKey: newKey(),
        accessKey: newKey(),
      });
      toastSuccess('Site Created');
      onClose();
      void refreshAll();
      onCreated?.(id);
    } catch (error) {
      for (const { field, message } of error instanceof ApiError ? error.errors : [])
        setError(field as Name, { message });
      toastError('Site could not be created', error);
    }
  }

  function suggestTitle({ target }: { target: HTMLInputElement }): void {
    if (!isTitleTyped) setValue('aETitle', titleFor(target.value), { shouldValidate: Boolean(errors.aETitle) });
  }

  return (
    <Modal opened title="New Site" closeOnClickOutside={false} onClose={onClose}>
      <Stack component="form" className={classes.steady} gap={0} onSubmit={handleSubmit(create)}>
        {(Object.keys(LABELS) as Name[]).map((name) => (
          <TextInput
            key={name}
            label={LABELS[name]}
            description={name === 'aETitle' && "What this site's carts call when they send."}
            withAsterisk
            data-autofocus={name === 'siteName' || undefined}
            error={errors[name]?.message}
            {...register(name, {
              validate: (text) => typedProblem({ ...(Site.fields[name] as Field), required: true }, text),
              onChange: name === 'aETitle' ? () => setTitleTyped(true) : name === 'siteName' ? suggestTitle : undefined,
            })}
          />
        ))}
        <Checkbox mt={4} label="HL7 Messaging Enabled" {...register('hl7MessagingEnabled')} />
        <Group justify="flex-end" gap={8} mt="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={isSubmitting}>
            Submit
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

export function SiteList(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <EntityList entity={Site} create={{ label: 'Create', onClick: () => setOpen(true) }}>
      {isOpen && <NewSiteModal onClose={() => setOpen(false)} />}
    </EntityList>
  );
}
