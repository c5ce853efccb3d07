import { sentencesOf } from '@chordae/domain/reports/edits.ts';
import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { Fragment, useState, type ReactElement } from 'react';
import { useSession } from '../session/hooks.ts';
import pane from '../WorkPane.module.css';
import { SentenceDialog } from './SentenceDialog.tsx';
import { NORMAL_STUDY, OWNERS, useSentenceTemplates, type Sentences } from './use-sentence-templates.ts';

export function SentenceMenu(): ReactElement {
  const session = useSession();
  const { all, fill, fillAsNormal } = useSentenceTemplates();
  const [editing, setEditing] = useState<Sentences>();
  const items = OWNERS.map((owner) => (
    <Fragment key={owner}>
      {all.some((each) => each.owner === owner) && <Menu.Label>{owner}</Menu.Label>}
      {all.map(
        (each, index) =>
          each.owner === owner && (
            <Menu.Item key={index} onClick={() => fill(each)}>
              {each.name}
            </Menu.Item>
          ),
      )}
    </Fragment>
  ));
  return (
    <>
      <Button
        variant="light"
        size="compact-sm"
        fz="xs"
        onClick={fillAsNormal}
        title="Fills what is still empty with normal findings"
      >
        {NORMAL_STUDY}
        <span className={pane.shortcut} aria-hidden>
          Alt+N
        </span>
      </Button>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" size="compact-sm" fz="xs" fw={400} rightSection={<IconChevronDown size={13} />}>
            Sentence Templates
          </Button>
        </Menu.Target>
        <Menu.Dropdown data-work-pane mah="70vh" style={{ overflowY: 'auto' }}>
          {items}
          <Menu.Divider />
          <Menu.Item
            onClick={() => setEditing({ name: '', owner: 'Mine', sentences: sentencesOf(session.state().content) })}
          >
            Save this report as a template…
          </Menu.Item>
          <Menu.Item onClick={() => setEditing(all[0])}>Edit templates…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {editing && (
        <SentenceDialog
          key={editing.id ?? editing.owner + editing.name}
          template={editing}
          all={all}
          onSwitch={setEditing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
