import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { Radio, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { summarise } from './study-summary.ts';

interface Props {
  studies: Row<typeof Study>[];
  timeZone: string;
  whenNone: string;
  value: string | null;
  onChange: (id: string) => void;
  error?: string;
}

export function DestinationChoice({ studies, timeZone, whenNone, ...choice }: Props): ReactElement {
  if (studies.length === 0)
    return <Text size="xs">{whenNone} If it is under a duplicate patient, merge the patients first.</Text>;
  return (
    <Radio.Group size="xs" label="Destination Study" {...choice}>
      <Stack gap={8} my={8}>
        {studies.map((each) => (
          <Radio key={each.id} value={each.id} label={summarise(each, timeZone)} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
