import type { StudyType } from '@chordae/domain/entities/choices.ts';
import { DEFAULT_TEMPLATE } from '@chordae/domain/entities/templates.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { familyOf } from '@chordae/domain/worklist/study-state.ts';
import { explain, request } from '@chordae/ui/client/api.ts';
import { useSiteTemplates } from '@chordae/ui/documents/site-templates.ts';
import { download } from '@chordae/ui/client/download.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

type Values = Record<'fileType' | 'template', string>;

function pathOf(studyId: string, { fileType, template }: Values): string {
  if (fileType === 'FHIR') return `/fhir/DiagnosticReport/${studyId}`;
  const isPdf = fileType === 'PDF';
  if (template === DEFAULT_TEMPLATE)
    return `/${isPdf ? 'createMeasurementsPDFBasic' : 'createReportTXTBasic'}/${studyId}`;
  return `/${isPdf ? 'createMeasurementsPDFFromTemplate' : 'createReportTXT'}/${studyId}/${encodeURIComponent(template)}`;
}

function failureOf(studyType: StudyType, { fileType, template }: Values): string {
  const isPdf = fileType === 'PDF';
  if (isHolterLike(studyType)) return isPdf ? 'Failed to fetch test data.' : 'Could not retrieve holter report txt.';
  if (!isPdf && template !== DEFAULT_TEMPLATE) return 'Unable to load report txt data for the selected template.';
  return `Failed to fetch ${familyOf(studyType) === 'CT' ? 'CT' : 'echo'} report ${fileType.toLowerCase()}.`;
}

export default function DownloadReport({ study, onClose }: StudyDialogProps): ReactElement {
  const isSigned = study.reportingDoctorId !== null;
  const asksTemplate = !isHolterLike(study.studyType) && !isSigned;
  const names = (useSiteTemplates(study.siteId).data ?? []).map(({ templateName }) => templateName);
  const form = useApiForm<Values>({
    defaultValues: { fileType: '', template: asksTemplate ? study.selectedReportTemplate : DEFAULT_TEMPLATE },
  });

  async function save(values: Values): Promise<void> {
    try {
      await download(await request(`${pathOf(study.id, values)}?download=true`));
      onClose();
    } catch (error) {
      toastError('Error downloading study', `${failureOf(study.studyType, values)} ${explain(error)}`);
    }
  }

  const choose = { value: '', label: 'Choose…' };
  return (
    <FormDialog
      title="Download Report"
      submitLabel="Download"
      isBusy={form.isBusy}
      onSubmit={form.submit(save)}
      onClose={onClose}
    >
      <Text size="xs">{describeStudy(study)}</Text>
      <NativeSelect
        label="File Type"
        data-autofocus
        data={[choose, 'PDF', 'TXT', ...(isSigned ? ['FHIR'] : [])]}
        {...form.field('fileType', required('Please select a file type for the download.'))}
      />
      {asksTemplate && (
        <NativeSelect
          label="Template"
          data={[choose, ...new Set([DEFAULT_TEMPLATE, study.selectedReportTemplate, ...names])]}
          {...form.field('template', required('Please select the template for the report using the dropdown.'))}
        />
      )}
      <Text size="xs" c={study.amendmentNeeded ? 'var(--bad)' : 'dimmed'}>
        {study.amendmentNeeded ??
          (isSigned
            ? 'The report comes exactly as it was signed.'
            : 'Every page will say that the report is not confirmed.')}
      </Text>
    </FormDialog>
  );
}
