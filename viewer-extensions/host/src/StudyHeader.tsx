import { formatAge, formatDate, formatDateTime, localDate } from '@chordae/domain/dates.ts';
import { GENDERS, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Badge, Button } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { leave } from './portal.ts';
import classes from './StudyPage.module.css';

function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Identity({ study }: { study: StudyRecord }): ReactElement {
  const { patient, studyDate } = study;
  const { siteName, timeZone } = patient.site;
  const age = patient.dob && formatAge(patient.dob, localDate(studyDate, timeZone));
  return (
    <>
      <h1>{formatPatientName(patient)}</h1>
      {study.urgent && (
        <Badge color="red" flex="none">
          Urgent
        </Badge>
      )}
      <dl>
        <Fact name="DOB">{patient.dob ? `${formatDate(patient.dob)} (${age})` : 'Unknown'}</Fact>
        <Fact name="Sex">{patient.gender === 'NA' ? 'Unknown' : GENDERS[patient.gender]}</Fact>
        <Fact name="ID">{patient.patientId}</Fact>
        <Fact name={STUDY_TYPES[study.studyType]}>{formatDateTime(studyDate, timeZone)}</Fact>
        <Fact name="Site">{siteName}</Fact>
      </dl>
    </>
  );
}

export function StudyHeader({
  study,
  children,
}: {
  study: StudyRecord | undefined;
  children: ReactNode;
}): ReactElement {
  return (
    <header className={classes.header}>
      <Button variant="default" leftSection={<IconArrowLeft size={15} />} onClick={() => leave(null)}>
        Close Study
      </Button>
      {study && <Identity study={study} />}
      <div className={classes.actions}>{children}</div>
    </header>
  );
}
