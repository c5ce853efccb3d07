import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { postToStudy } from '@chordae/ui/study/study-channel.ts';
import { Image, SimpleGrid, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useSession } from '../session/hooks.ts';
import { studyPath } from '../session/queries.ts';
import { Caption } from './Caption.tsx';
import classes from './Editor.module.css';

export function KeyImages(): ReactElement | null {
  const { studyId } = useSession();
  const { data } = useQuery({
    queryKey: ['study', studyId, KeyImage.name, 'list'],
    queryFn: () => api.get<Page<Row<typeof KeyImage>>>('/api/entity/KeyImageEntity', { studyId, orderBy: 'id' }),
  });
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
            <Caption
              kind="key image"
              number={index + 1}
              path={`${studyPath(studyId)}/keyImages/${id}`}
              caption={caption}
              maxLength={KeyImage.fields.caption.maxLength}
            />
          </div>
        ))}
      </SimpleGrid>
    </section>
  );
}
