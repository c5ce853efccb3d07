import type { HeldCase } from '@chordae/domain/reconciliation.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { Anchor, Stack, Title } from '@mantine/core';
import { Fragment, useState, type ReactElement } from 'react';
import classes from './Reconciliation.module.css';

/** What the files say of themselves, with a picture, since carts write the name on it. */
export function AsSent({ held }: { held: HeldCase }): ReactElement {
  const path = `/api/entity/ArrivalEntity/${held.id}`;
  const [hasPicture, setHasPicture] = useState(held.reason !== 'UNREADABLE' && held.modality !== 'SR');
  const facts = {
    Name: held.sentName && formatPatientName(held.sentName),
    'Patient Id': held.sentPatientId,
    'D.O.B': held.dob && formatDate(held.dob),
    Gender: GENDERS[held.gender],
    'Study Date': held.studyDay && formatDate(held.studyDay),
    Files: [held.fileCount, held.modality].filter(Boolean).join(' · '),
    From: held.calledAETitle
      ? `${held.callingAETitle} at ${held.callingAddress}, to ${held.calledAETitle}`
      : 'An upload',
  };
  return (
    <Stack gap="xs">
      <Title order={4}>As sent</Title>
      <dl className={classes.sent}>
        {Object.entries(facts).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value ?? 'None sent'}</dd>
          </Fragment>
        ))}
      </dl>
      {hasPicture && (
        <a href={`${path}/picture`} target="_blank" rel="noreferrer" title="Open at full size">
          <img
            className={classes.picture}
            src={`${path}/picture`}
            alt="The first frame"
            onError={() => setHasPicture(false)}
          />
        </a>
      )}
      <Anchor size="xs" href={`${path}/original`} download>
        Download the first file
      </Anchor>
    </Stack>
  );
}
