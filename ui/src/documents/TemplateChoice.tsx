import { DEFAULT_TEMPLATE } from '@chordae/domain/entities/templates.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { NativeSelect } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { api } from '../client/api.ts';
import { studyQuery } from '../study/study.ts';
import { toastError } from '../feedback/toast.ts';
import { useSiteTemplates } from './site-templates.ts';

/** The template that the study's report will be signed with. Absent at a site that has none of its own. */
export function TemplateChoice({ study }: { study: StudyRecord }): ReactElement | null {
  const { data: templates = [] } = useSiteTemplates(study.siteId);
  const client = useQueryClient();
  const choose = useMutation({
    mutationFn: (selectedReportTemplate: string) =>
      api.put(`/api/entity/StudyEntity/${study.id}`, { selectedReportTemplate }),
    onSuccess: () => client.invalidateQueries({ queryKey: studyQuery(study.id).queryKey }),
    onError: (error) => toastError('The template was not changed', error),
  });
  if (templates.length === 0) return null;
  return (
    <NativeSelect
      aria-label="Report template"
      maw={150}
      data={[DEFAULT_TEMPLATE, ...templates.map((template) => template.templateName)]}
      value={choose.isPending ? choose.variables : study.selectedReportTemplate}
      disabled={!study.actions.includes('update')}
      onChange={(event) => choose.mutate(event.currentTarget.value)}
    />
  );
}
