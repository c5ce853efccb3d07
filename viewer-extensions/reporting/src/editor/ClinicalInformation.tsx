import { formatAge, localDate } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { DEFAULT_TEMPLATE } from '@chordae/domain/entities/templates.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Select, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { MeasurementField } from '../measurements/MeasurementField.tsx';
import { useMeasurements } from '../measurements/editing/use-measurements.ts';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { AssignedDoctor } from './AssignedDoctor.tsx';
import { BirthDateField, ReferrerField, useSaveDetails } from './StudyDetails.tsx';

const LISTS = {
  sonographer: ['Radiographer', 'GetSonographers'],
  trainee: ['Trainee', 'GetTrainees'],
} as const;

function StaffSelect({ field }: { field: keyof typeof LISTS }): ReactElement {
  const study = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const [label, list] = LISTS[field];
  const { data: names = [] } = useQuery({
    queryKey: ['staff', study.siteId, list],
    queryFn: () => api.get<string[]>(`/api/entity/SiteEntity/${list}/${study.siteId}`),
  });
  const save = useSaveDetails('study');
  const name = study[field];
  return (
    <Select
      label={isHolterLike(study.studyType) && field === 'sonographer' ? 'Performed by' : label}
      placeholder="N/A"
      readOnly={!editable}
      data={[...new Set([...(name ? [name] : []), ...names])]}
      value={name}
      onChange={(chosen) => save.mutate({ [field]: chosen })}
    />
  );
}

function ReportTemplateSelect(): ReactElement {
  const { siteId, selectedReportTemplate } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const { data } = useQuery({
    queryKey: ['reportTemplateNames', siteId],
    queryFn: () => api.get<Page<{ templateName: string }>>('/api/entity/ReportTemplateEntity', { siteId }),
  });
  const save = useSaveDetails('study');
  const names = [
    DEFAULT_TEMPLATE,
    selectedReportTemplate,
    ...(data?.data.map(({ templateName }) => templateName) ?? []),
  ];
  return (
    <Select
      label="Report Templates"
      readOnly={!editable}
      allowDeselect={false}
      data={[...new Set(names)]}
      value={selectedReportTemplate}
      onChange={(name) => save.mutate({ selectedReportTemplate: name })}
    />
  );
}

function ReferralDetails(): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const typed = useReport(({ content }) => content.clinicalDetails);
  const { clinicalDetails } = useOpenStudy();
  return (
    <Textarea
      label="Referral Details"
      autosize
      minRows={2}
      maxLength={MAX_SENTENCE}
      readOnly={!editable}
      value={typed ?? clinicalDetails ?? ''}
      onChange={({ target: { value } }) => edit((content) => ({ ...content, clinicalDetails: value }))}
    />
  );
}

export function ClinicalInformation(): ReactElement {
  const { id, patient, studyDate, studyType } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const { measurements } = useMeasurements(id);
  const saveGender = useSaveDetails('patient', 'Patient Gender Updated');
  return (
    <Stack gap={8} pt={4}>
      <ReferralDetails />
      <SimpleGrid cols={4} spacing={8}>
        {measurements &&
          !isHolterLike(studyType) &&
          ([['height'], ['weight'], ['bmi'], ['heartRate', 'HR']] as const).map(([name, label]) => (
            <MeasurementField key={name} {...{ measurements, name, label }} />
          ))}
      </SimpleGrid>
      <SimpleGrid cols={3} spacing={8}>
        <Select
          label="Gender"
          placeholder="Select Gender"
          readOnly={!editable}
          allowDeselect={false}
          data={Object.entries(GENDERS).map(([value, label]) => ({ value, label }))}
          value={patient.gender}
          onChange={(gender) => saveGender.mutate({ gender })}
        />
        <BirthDateField />
        <TextInput
          label="Age"
          readOnly
          value={patient.dob ? formatAge(patient.dob, localDate(studyDate, patient.site.timeZone)) : 'Unknown'}
        />
      </SimpleGrid>
      <ReferrerField />
      <SimpleGrid cols={2} spacing={8} verticalSpacing={8}>
        <StaffSelect field="sonographer" />
        <StaffSelect field="trainee" />
        <AssignedDoctor />
        <ReportTemplateSelect />
      </SimpleGrid>
    </Stack>
  );
}
