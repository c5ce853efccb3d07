import { formatPatientName } from '@chordae/domain/names.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Contained } from '@chordae/ui/feedback/Contained.tsx';
import { TestDataForm } from '@chordae/ui/holter/TestDataForm.tsx';
import { useStudyDocuments } from '@chordae/ui/study/study-documents.ts';
import { Button, Modal, Tabs } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconUpload } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import pane from '../WorkPane.module.css';
import classes from './Documents.module.css';
import { DOCUMENT_TABS } from './tabs.ts';

/** The left of the Holter page. A tab that has been opened keeps its page and zoom while another is read. */
export function DocumentsPane({ study }: { study: StudyRecord }): ReactElement {
  const { data: documents = [] } = useStudyDocuments(study.id);
  const [uploading, { open, close }] = useDisclosure(false);
  const [visited, setVisited] = useState([
    study.studyType === 'AMBULATORY_BP' && !study.testDataExist ? 'readings' : 'testData',
  ]);
  const tabs = Object.entries(DOCUMENT_TABS).filter(
    ([, tab]) => tab.isExpected(study) || tab.isFilled(study, documents),
  );
  const shown = visited.find((name) => tabs.some(([each]) => each === name)) ?? 'testData';
  const show = (name: string | null): void => setVisited([...new Set([name ?? shown, ...visited])]);
  return (
    <Tabs className={classes.pane} value={shown} onChange={show}>
      <div className={classes.top}>
        <Tabs.List className={pane.tabs} aria-label="Documents">
          {tabs.map(([name, { label, isFilled }]) => (
            <Tabs.Tab key={name} value={name} data-empty={!isFilled(study, documents) || undefined}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {study.actions.includes('update') && (
          <Button
            variant={study.testDataExist ? 'default' : 'light'}
            size="compact-xs"
            h={26}
            leftSection={<IconUpload size={14} />}
            onClick={open}
          >
            Upload test data
          </Button>
        )}
      </div>
      {tabs.map(([name, { label, View }]) => (
        <Tabs.Panel key={name} value={name} className={classes.body}>
          {(name === shown || visited.includes(name)) && (
            <Contained title={`${label} could not be shown`}>
              <View study={study} />
            </Contained>
          )}
        </Tabs.Panel>
      ))}
      <Modal opened={uploading} onClose={close} title={`Test data for ${formatPatientName(study.patient)}`}>
        <TestDataForm studyId={study.id} onDone={close} />
      </Modal>
    </Tabs>
  );
}
