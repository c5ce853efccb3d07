import { STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import { REQUIRED } from '@chordae/domain/patients.ts';
import { required, type Form } from '@chordae/ui/forms/form.ts';
import { Divider, NativeSelect, SimpleGrid, Textarea } from '@mantine/core';
import type { ReactElement } from 'react';
import { useOfferedTypes } from './offered-types.ts';
import { withChoose } from './PatientFields.tsx';
import { ReferrerFields, referrerValues, type Values } from './ReferrerFields.tsx';

export const NEW_STUDY: Values = { studyType: '', urgency: 'Routine', clinicalDetails: '', ...referrerValues() };

/** The form's values as the registering calls take them. */
export function studyBody({ urgency, ...values }: Values): object {
  return { ...values, urgent: urgency === 'Urgent' };
}

interface Props {
  form: Form<Values>;
  siteId: string;
  types: readonly StudyType[];
}

export function StudyFields({ form, siteId, types }: Props): ReactElement {
  const offered = useOfferedTypes(siteId).filter((type) => types.includes(type));
  return (
    <>
      <Divider label="Study" labelPosition="left" mt={4} />
      <SimpleGrid cols={2} spacing={8}>
        <NativeSelect
          label="Study Type"
          withAsterisk
          data-autofocus
          description={offered.length === 0 && 'This site offers none of the types that are registered here.'}
          data={withChoose(offered.map((type) => [type, STUDY_TYPES[type]]))}
          {...form.field('studyType', required(REQUIRED.studyType))}
        />
        <NativeSelect label="Urgency" withAsterisk data={['Routine', 'Urgent']} {...form.field('urgency')} />
      </SimpleGrid>
      <Textarea
        label="Clinical Details"
        withAsterisk
        rows={3}
        {...form.field('clinicalDetails', required(REQUIRED.clinicalDetails))}
      />
      <ReferrerFields form={form} siteId={siteId} isRequired />
    </>
  );
}
