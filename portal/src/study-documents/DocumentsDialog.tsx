import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { TestDataForm } from '@chordae/ui/holter/TestDataForm.tsx';
import { useStudyDocuments } from '@chordae/ui/study/study-documents.ts';
import { Modal, Tabs, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { PatientDataForm } from './PatientDataForm.tsx';

export default function DocumentsDialog({ study, onClose }: StudyDialogProps): ReactElement {
  const documents = useStudyDocuments(study.id);
  const hasTestData = isHolterLike(study.studyType) && study.actions.includes('update');
  return (
    <Modal opened size={600} title="Upload Data" closeOnClickOutside={false} onClose={onClose}>
      <Text size="xs" c="dimmed">
        {describeStudy(study)}
      </Text>
      <Tabs defaultValue="patient">
        <Tabs.List mb="sm">
          <Tabs.Tab value="patient" fz="xs">
            Patient Data
          </Tabs.Tab>
          {hasTestData && (
            <Tabs.Tab value="test" fz="xs">
              Test Data
            </Tabs.Tab>
          )}
        </Tabs.List>
        <Tabs.Panel value="patient">
          <Loaded query={documents}>
            {(stored) => <PatientDataForm study={study} stored={stored} onClose={onClose} />}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="test">{hasTestData && <TestDataForm studyId={study.id} onDone={onClose} />}</Tabs.Panel>
      </Tabs>
    </Modal>
  );
}
