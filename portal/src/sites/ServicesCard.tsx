import { keysOf, STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Button, Checkbox, SimpleGrid, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { reported, useAnswer } from '../shell/administration.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';

interface Props {
  title: string;
  hint: string;
  /** Of the site or the user. */
  path: string;
  mayChange: boolean;
}

export function ServicesCard({ title, hint, path, mayChange }: Props): ReactElement {
  const query = useAnswer<Record<'studyTypes' | 'choices', StudyType[]>>(`${path}/services`);
  const [edited, setEdited] = useState<string[]>();
  async function save(): Promise<void> {
    if (await reported(api.put(`${path}/services`, { studyTypes: edited }), `Updated ${title}`, 'Update Failed'))
      setEdited(undefined);
  }
  return (
    <Card title={title} hint={mayChange && hint} action={edited && <Button onClick={save}>Save</Button>}>
      <Loaded query={query}>
        {({ studyTypes, choices }) =>
          !mayChange ? (
            <Text size="xs">{studyTypes.map((type) => STUDY_TYPES[type]).join(', ') || 'Every study type'}</Text>
          ) : (
            <Checkbox.Group value={edited ?? studyTypes} onChange={setEdited}>
              <SimpleGrid cols={3} spacing={8}>
                {keysOf(STUDY_TYPES)
                  .filter((type) => choices.includes(type) || studyTypes.includes(type))
                  .map((type) => (
                    <Checkbox key={type} value={type} label={STUDY_TYPES[type]} />
                  ))}
              </SimpleGrid>
            </Checkbox.Group>
          )
        }
      </Loaded>
    </Card>
  );
}
