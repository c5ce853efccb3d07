import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { ReportTemplate, TEMPLATE_FILES, type TemplateFileField } from '@chordae/domain/entities/templates.ts';
import { api } from '@chordae/ui/client/api.ts';
import { TEMPLATES_PATH, type Template } from '@chordae/ui/documents/site-templates.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Group, Modal, MultiSelect, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { UploadRow } from './UploadRow.tsx';

const FILES: Record<TemplateFileField, { label: string; hint: string; accept: string; hasStarter?: true }> = {
  htmlTemplate: { label: 'Page layout (HTML)', hint: 'Arranges the PDF.', accept: '.html,.htm,.hbs', hasStarter: true },
  pdfTemplate: { label: 'Letterhead (PDF)', hint: 'A4 paper that the report is printed on.', accept: '.pdf' },
  txtTemplate: {
    label: 'Text layout (TXT)',
    hint: 'Arranges the text that HL7 carries.',
    accept: '.txt,.hbs',
    hasStarter: true,
  },
  hL7DocxTemplate: { label: 'Word copy (DOCX)', hint: 'Offers signed reports as a Word document.', accept: '.docx' },
};

const STUDY_TYPE_CHOICES = keysOf(STUDY_TYPES).map((value) => ({ value, label: STUDY_TYPES[value] }));

export function TemplateEditor({ template }: { template: Template }): ReactElement {
  const client = useQueryClient();
  const path = `${TEMPLATES_PATH}/${template.id}`;
  const refresh = (): Promise<void> => client.invalidateQueries({ queryKey: [ReportTemplate.name] });
  const outcome = { onSuccess: refresh, onError: (error: Error) => toastError('The template was not changed', error) };
  const setDefaults = useMutation({ mutationFn: (defaultFor: string[]) => api.put(path, { defaultFor }), ...outcome });
  const remove = useMutation({ mutationFn: () => api.delete(path), ...outcome });
  const [isDeleting, setDeleting] = useState(false);

  return (
    <>
      {TEMPLATE_FILES.map((field) => {
        const { hasStarter, ...row } = FILES[field];
        const file = template[field];
        return (
          <UploadRow key={field} {...row} path={`${path}/${field}`} hasFile={Boolean(file)} onChanged={refresh}>
            {(file ?? hasStarter) && (
              <Anchor size="xs" href={`${path}/${field}`} download style={{ overflowWrap: 'anywhere' }}>
                {file?.fileName ?? 'Download the built-in one to start from'}
              </Anchor>
            )}
          </UploadRow>
        );
      })}
      <MultiSelect
        label="Default for"
        placeholder={template.defaultFor.length === 0 ? 'No type of study' : undefined}
        data={STUDY_TYPE_CHOICES}
        value={setDefaults.isPending ? setDefaults.variables : template.defaultFor}
        onChange={(types) => setDefaults.mutate(types)}
      />
      <Button variant="subtle" c="var(--bad)" color="red" ml="auto" onClick={() => setDeleting(true)}>
        Delete template
      </Button>
      <Modal
        title={`Delete ${template.templateName}?`}
        size="sm"
        opened={isDeleting}
        onClose={() => setDeleting(false)}
      >
        <Text size="sm">Signed reports stay as they are. Unsigned ones that use it go back to the site’s default.</Text>
        <Group justify="end" gap="xs" mt="md">
          <Button variant="default" data-autofocus onClick={() => setDeleting(false)}>
            Cancel
          </Button>
          <Button color="red" loading={remove.isPending} onClick={() => remove.mutate()}>
            Delete
          </Button>
        </Group>
      </Modal>
    </>
  );
}
