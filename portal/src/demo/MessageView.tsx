import type { InboxMessage } from '@chordae/domain/entities/demo.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Button, Group, SegmentedControl } from '@mantine/core';
import { IconFileTypePdf } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import classes from './InboxPage.module.css';

const ESCAPED: Record<string, string> = { F: '|', S: '^', T: '&', R: '~', E: '\\', '.br': '\n' };

function displayText(segments: string): string {
  const value =
    segments
      .split('\n')
      .find((line) => line.startsWith('OBX|1|FT'))
      ?.split('|')[5] ?? '';
  return value.replaceAll(/\\([FSTRE]|\.br)\\/g, (_, code: string) => ESCAPED[code] as string);
}

export function MessageView({ message }: { message: Row<typeof InboxMessage> }): ReactElement {
  const [view, setView] = useState('Text');
  return (
    <section className={classes.message} aria-label="Message">
      <Group justify="space-between" p={8}>
        <SegmentedControl data={['Text', 'HL7']} value={view} onChange={setView} />
        <Button
          component="a"
          href={`/api/entity/InboxMessageEntity/${message.id}/pdf`}
          target="_blank"
          variant="default"
          leftSection={<IconFileTypePdf size={16} />}
        >
          Open the attached PDF
        </Button>
      </Group>
      <pre tabIndex={0}>
        {view === 'Text' ? displayText(message.segments) : message.segments.replaceAll('\n', '\n\n')}
      </pre>
    </section>
  );
}
