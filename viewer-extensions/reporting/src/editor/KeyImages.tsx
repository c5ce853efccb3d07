import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { postToStudy } from '@chordae/ui/study/study-channel.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { ActionIcon, Group, Image, SimpleGrid, TextInput, UnstyledButton } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import { studyPath } from '../session/queries.ts';
import classes from './Editor.module.css';

export function KeyImages(): ReactElement | null {
  const { studyId } = useSession();
  const editable = useReport((state) => state.editable);
  const { data } = useQuery({
    queryKey: ['study', studyId, KeyImage.name, 'list'],
    queryFn: () => api.get<Page<Row<typeof KeyImage>>>('/api/entity/KeyImageEntity', { studyId, orderBy: 'id' }),
  });
  const pathOf = (id: string): string => `${studyPath(studyId)}/keyImages/${id}`;
  const failed = (error: unknown): void => toastError('The key image was not changed', error);
  if (!data?.totalCount) return null;
  return (
    <section aria-label="Key images">
      <h3 className={classes.heading}>Key images</h3>
      <SimpleGrid cols={3} spacing={6} verticalSpacing={6}>
        {data.data.map(({ id, studyFileId, frame, caption }, index) => (
          <div key={id}>
            <UnstyledButton
              display="block"
              w="100%"
              title="Show this frame"
              onClick={() => postToStudy(studyId, { type: 'showFrame', studyFileId, frame })}
            >
              <Image
                src={`/api/files/${studyFileId}?frame=${frame}`}
                alt={`Key image ${index + 1}`}
                h={84}
                fit="contain"
                bg="black"
                radius="sm"
              />
            </UnstyledButton>
            <Group gap={0} wrap="nowrap">
              <TextInput
                key={caption}
                variant="unstyled"
                aria-label={`Caption of key image ${index + 1}`}
                placeholder={editable ? 'Caption' : undefined}
                maxLength={KeyImage.fields.caption.maxLength}
                readOnly={!editable}
                defaultValue={caption ?? ''}
                onBlur={({ target: { value } }) =>
                  value !== (caption ?? '') && api.put(pathOf(id), { caption: value }).catch(failed)
                }
              />
              {editable && (
                <ActionIcon
                  size={24}
                  aria-label={`Remove key image ${index + 1}`}
                  onClick={() => api.delete(pathOf(id)).catch(failed)}
                >
                  <IconX size={14} stroke={1.6} />
                </ActionIcon>
              )}
            </Group>
          </div>
        ))}
      </SimpleGrid>
    </section>
  );
}
