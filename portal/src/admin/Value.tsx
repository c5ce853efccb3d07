import type { Field } from '@chordae/domain/entities/model/field.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { DELETED_MARK, displayValue } from '@chordae/domain/entities/model/wording.ts';
import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { adminPath, type Titles } from './records.ts';

interface Props {
  field: Field;
  value: unknown;
  titles: Titles;
  timeZone: string;
}

/** A field's value as people read it. A reference is a link, named after what it points to. */
export function Value({ field, value, titles, timeZone }: Props): ReactElement {
  const [target, title] = [targetOf(field), titles[value as string]];
  if (target && title && !title.endsWith(DELETED_MARK)) {
    return (
      <Anchor component={Link} to={adminPath(target, 'view', value as string)} inherit title={title}>
        {title}
      </Anchor>
    );
  }
  const text = (target && title) || displayValue(field, value, timeZone);
  return (
    <Text component="span" inherit c={text && !target ? undefined : 'dimmed'} title={text.slice(0, 600)}>
      {text || '–'}
    </Text>
  );
}
