import { UNMATCHED_REASONS } from '@chordae/domain/recorders/matching.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { Anchor, Button, Group } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { WaitingOrSetAside } from '../reconciliation/WaitingOrSetAside.tsx';
import { PagedList } from '../shell/PagedList.tsx';
import { contentOf, FileDialog, SetAsideDialog, UNMATCHED_PATH, type Unmatched } from './UnmatchedDialogs.tsx';

const wrapped = (text: string | null): ReactElement => (
  <div style={{ whiteSpace: 'normal', paddingBlock: 3 }}>{text}</div>
);

export default function UnmatchedFiles(): ReactElement {
  const { sites } = useSignedInUser();
  const [dismissed, setDismissed] = useState(false);
  const [dialog, show] = useState<ReactNode>();
  const close = (): void => show(null);
  const columns: Column<Unmatched>[] = [
    {
      label: 'File',
      cell: ({ id, fileName, reason }) =>
        reason === 'UNREADABLE_PDF' ? (
          fileName
        ) : (
          <Anchor href={`${UNMATCHED_PATH}/${id}/content`} size="xs" download>
            {fileName}
          </Anchor>
        ),
    },
    { label: 'Content', width: 216, cell: contentOf },
    { label: 'Recorder', width: '9%', cell: ({ assetIdentity }) => assetIdentity },
    { label: 'Details', width: '17%', cell: ({ detail }) => wrapped(detail) },
    { label: 'Site', width: '10%', cell: ({ siteId }) => sites.find(({ id }) => id === siteId)?.siteName },
    {
      label: dismissed ? 'Set Aside Because' : 'Reason',
      width: '23%',
      cell: (file) => wrapped(file.dismissal ?? UNMATCHED_REASONS[file.reason]),
    },
    {
      label: 'Actions',
      unlabelled: true,
      width: 134,
      cell: (file) => (
        <Group gap={4} justify="flex-end" wrap="nowrap">
          {file.reason !== 'UNREADABLE_PDF' && (
            <Button variant="light" size="compact-xs" onClick={() => show(<FileDialog file={file} onClose={close} />)}>
              File in study
            </Button>
          )}
          <RowMenu
            actions={[
              !dismissed && { label: 'Set aside', onClick: () => show(<SetAsideDialog file={file} onClose={close} />) },
            ]}
          />
        </Group>
      ),
    },
  ];
  return (
    <>
      <PagedList
        label="Unmatched files"
        nouns={['file', 'files']}
        path={`${UNMATCHED_PATH}/unmatched_list`}
        keptUnder="held"
        filters={{ dismissed }}
        columns={columns}
        whenEmpty={dismissed ? 'None has been set aside.' : 'Every recording and PDF has found its study.'}
        tools={<WaitingOrSetAside dismissed={dismissed} onChange={setDismissed} />}
      />
      {dialog}
    </>
  );
}
