import { formatName } from '@chordae/domain/names.ts';
import { doctorName, MAX_COPIES } from '@chordae/domain/reports/content.ts';
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import { ActionIcon, Button, Group, Pill } from '@mantine/core';
import { IconCheck, IconPlus } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import { DoctorFields, NO_DOCTOR } from './DoctorFields.tsx';
import classes from './Editor.module.css';

const isInLookup = (...elements: (Element | null)[]): boolean =>
  elements.some((each) => each?.closest('[role=dialog]'));

export function Copies(): ReactElement | null {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const copies = useReport(({ content }) => content.ccRecipients);
  const [adding, setAdding] = useState<DoctorName>();
  const change = (ccRecipients: DoctorName[]): void => edit((content) => ({ ...content, ccRecipients }));
  function finish(doctor = adding): void {
    if (doctor?.lastName?.trim()) change([...copies, doctorName(doctor)]);
    setAdding(undefined);
  }
  if (!editable && copies.length === 0) return null;
  return (
    <section aria-label="CC Recipients">
      <h3 className={classes.heading}>
        CC Recipients
        {editable && (
          <Button
            variant="subtle"
            size="compact-xs"
            aria-label="Add CC recipient"
            leftSection={<IconPlus size={13} />}
            disabled={copies.length >= MAX_COPIES}
            onClick={() => setAdding(adding ?? NO_DOCTOR)}
          >
            Add
          </Button>
        )}
      </h3>
      <Pill.Group gap={4}>
        {copies.map((doctor, index) => (
          <Pill
            key={index}
            withRemoveButton={editable}
            removeButtonProps={{ 'aria-label': `Remove ${formatName(doctor)}`, 'aria-hidden': false, tabIndex: 0 }}
            onRemove={() => change(copies.toSpliced(index, 1))}
          >
            {formatName(doctor)} {doctor.providerNumber}
          </Pill>
        ))}
      </Pill.Group>
      {adding && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            finish();
          }}
          // A name that was typed and left is a name that was meant.
          onBlur={({ currentTarget, target, relatedTarget }) =>
            !currentTarget.contains(relatedTarget) && !isInLookup(target, relatedTarget) && adding.lastName && finish()
          }
        >
          <Group gap={4} wrap="nowrap" mt={4}>
            <DoctorFields whose="CC recipient" doctor={adding} onChange={setAdding} onChoose={finish} autoFocus />
            <ActionIcon type="submit" variant="light" color="brand" aria-label="Add this recipient">
              <IconCheck size={16} />
            </ActionIcon>
          </Group>
        </form>
      )}
    </section>
  );
}
