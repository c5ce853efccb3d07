import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { SiteStorage } from '@chordae/domain/archive.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { Anchor, Button, Group, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { refreshAnswers, useAnswer } from '../shell/administration.ts';
import { ConnectionTest } from '../sites/ConnectionTest.tsx';
import { ImageCountsLine } from './ImageCountsLine.tsx';

interface Props {
  path: string;
  site: Presented<typeof Site>;
}

function ArchiveRule({ path, site }: Props): ReactElement {
  const form = useApiForm({ values: { archiveAfterDays: String(site.archiveAfterDays ?? '') } });
  async function save(values: { archiveAfterDays: string }): Promise<void> {
    const days = values.archiveAfterDays.trim();
    // Anything but digits goes as it is, for the server to name the mistake.
    await api.put(path, { archiveAfterDays: /^\d+$/.test(days) ? Number(days) : days || null });
    toastSuccess('Updated Site Details');
    await refreshAnswers();
  }
  return (
    <Group component="form" gap={8} align="start" onSubmit={form.submit(save, 'Update Failed')}>
      <TextInput
        flex={1}
        label="Archive images this many days after signing"
        inputMode="numeric"
        placeholder="Only when asked"
        {...form.field('archiveAfterDays')}
      />
      <Button type="submit" variant="default" mt={22} loading={form.isBusy}>
        Save Rule
      </Button>
    </Group>
  );
}

export function StorageCard({ path, site }: Props): ReactElement {
  const { superAdmin } = useSignedInUser();
  const query = useAnswer<SiteStorage>(`${path}/storage`);
  const { archiveId, ahiDatastoreId, healthImaging } = site;
  return (
    <Card
      title="Image Storage"
      hint={healthImaging ? 'New images move to HealthImaging.' : 'Where this site’s images are.'}
    >
      <Loaded query={query}>
        {({ counts, problems }) => (
          <>
            <ImageCountsLine counts={counts} />
            {problems.map(({ studyId, problem }) => (
              <Text key={studyId} size="xs" c="var(--bad)">
                {problem}{' '}
                <Anchor component={Link} to={studyPagePath(studyId)} inherit>
                  Open the study
                </Anchor>
              </Text>
            ))}
          </>
        )}
      </Loaded>
      {archiveId && <ArchiveRule {...{ path, site }} />}
      {superAdmin && archiveId && <ConnectionTest entity="ArchiveEntity" id={archiveId} />}
      {superAdmin && ahiDatastoreId && <ConnectionTest entity="AhiDatastoreEntity" id={ahiDatastoreId} />}
    </Card>
  );
}
