import { plural } from '@chordae/domain/counts.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { joinedFields, relationsOf } from '@chordae/domain/entities/model/relations.ts';
import { entityHeading, fieldLabel, inWords } from '@chordae/domain/entities/model/wording.ts';
import { Anchor, Code, Group, Text, Title } from '@mantine/core';
import { Children, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router';
import classes from '../Admin.module.css';
import { adminPath, useMay } from '../records.ts';

export function Section({ title, children }: { title?: string; children: ReactNode }): ReactElement | null {
  if (Children.toArray(children).length === 0) return null;
  return (
    <section className={classes.panel}>
      {title && (
        <Title order={2} size="h4" mb="xs">
          {title}
        </Title>
      )}
      <div className={classes.fields}>{children}</div>
    </section>
  );
}

/** A display field. */
export function Shown({ label, wide, children }: { label: string; wide?: boolean; children: ReactNode }): ReactElement {
  return (
    <div role="group" aria-label={label} data-wide={wide || undefined}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <div className={classes.value} tabIndex={wide ? 0 : undefined}>
        {children}
      </div>
    </div>
  );
}

export function JsonValue({ value }: { value: unknown }): ReactElement {
  return <Code block>{JSON.stringify(value, null, 2)}</Code>;
}

/** Links to the lists of what points to this record. */
export function RelatedLists({ entity, id }: { entity: Entity; id: string }): ReactElement {
  const may = useMay();
  const lists = [...relationsOf(entity).values()].filter(
    ({ many, target }) => many && may(target, 'read') && !joinedFields(target),
  );
  const links = lists.map(({ name, target, field }) => {
    const isAlone = lists.filter((other) => other.target === target).length === 1;
    const by = isAlone ? '' : ` by ${fieldLabel(field, target.fields[field] as Field)}`;
    return (
      <Anchor key={name} component={Link} to={`${adminPath(target)}?${field}=${id}`} size="xs">
        {plural(entityHeading(target))}
        {by}
      </Anchor>
    );
  });
  return (
    <Section title="Related records">
      {links.length > 0 && (
        <Group data-wide gap="6px 20px">
          {links}
        </Group>
      )}
    </Section>
  );
}

/** What a new record's answer told once and the server does not keep. */
export function ToldOnce({ told }: { told: Record<string, string> }): ReactElement {
  return (
    <>
      <Text mb="xs" size="xs">
        Copy this now. It is not kept, and cannot be shown again.
      </Text>
      {Object.entries(told).map(([name, value]) => (
        <Shown key={name} label={inWords(name)}>
          <Code>{value}</Code>
        </Shown>
      ))}
    </>
  );
}
