import { DEFAULT_TEMPLATE, ReportTemplate } from '@chordae/domain/entities/templates.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { TEMPLATES_PATH, type Template } from '@chordae/ui/documents/site-templates.ts';
import { Button, Group, Modal, NativeSelect, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';

function NewTemplateForm({ siteId, onAdded }: { siteId: string; onAdded: (id: string) => void }): ReactElement {
  const client = useQueryClient();
  const [templateName, setName] = useState('');
  const add = useMutation({
    mutationFn: () => api.post<Template>(TEMPLATES_PATH, { siteId, templateName }),
    async onSuccess({ id }) {
      await client.invalidateQueries({ queryKey: [ReportTemplate.name] });
      onAdded(id);
    },
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    add.mutate();
  }
  return (
    <form onSubmit={submit}>
      <TextInput
        label="Name"
        required
        data-autofocus
        maxLength={ReportTemplate.fields.templateName.maxLength}
        value={templateName}
        error={add.error && explain(add.error)}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Group justify="end" mt="md">
        <Button type="submit" loading={add.isPending}>
          Add template
        </Button>
      </Group>
    </form>
  );
}

interface Props {
  siteId: string;
  templates: Template[];
  chosen: Template | undefined;
  onChoose: (id: string) => void;
}

export function TemplateList({ siteId, templates, chosen, onChoose }: Props): ReactElement {
  const [isAdding, setAdding] = useState(false);
  const choices = templates.map(({ id, templateName }) => ({ value: id, label: templateName }));
  return (
    <Group gap={6} align="end" wrap="nowrap">
      <NativeSelect
        label="Template"
        flex={1}
        data={[{ value: '', label: `${DEFAULT_TEMPLATE} (built in)` }, ...choices]}
        value={chosen?.id ?? ''}
        onChange={(event) => onChoose(event.currentTarget.value)}
      />
      <Button leftSection={<IconPlus size={15} />} onClick={() => setAdding(true)}>
        New template
      </Button>
      <Modal title="New template" size="sm" opened={isAdding} onClose={() => setAdding(false)}>
        <NewTemplateForm
          siteId={siteId}
          onAdded={(id) => {
            onChoose(id);
            setAdding(false);
          }}
        />
      </Modal>
    </Group>
  );
}
