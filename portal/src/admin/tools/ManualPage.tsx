import { Anchor, Flex, Typography } from '@mantine/core';
import type { ComponentProps, ReactElement } from 'react';
import Markdown from 'react-markdown';
import { Link, Navigate, NavLink, useParams } from 'react-router';
import tables from 'remark-gfm';
import classes from '../Admin.module.css';
import { AdminPage } from '../AdminPage.tsx';

const FILES = import.meta.glob<string>('../../../../docs/*.md', { query: '?raw', import: 'default', eager: true });
const nameIn = (path = ''): string => /([\w-]+)\.md(#.*)?$/.exec(path)?.[1] ?? '';
const PAGES = new Map(Object.entries(FILES).map(([path, text]) => [nameIn(path), text]));
const CONTENTS = [...PAGES]
  .map(([name, text]) => ({ name, title: /^# (.*)/.exec(text)?.[1] ?? name }))
  .toSorted((a, b) => a.title.localeCompare(b.title));

/** Links to the source's other files lead nowhere from here. */
function PageLink({ href = '', children }: ComponentProps<'a'>): ReactElement {
  if (href.startsWith('https://'))
    return (
      <Anchor href={href} inherit target="_blank" rel="noreferrer">
        {children}
      </Anchor>
    );
  return PAGES.has(nameIn(href)) ? <Link to={`/admin/manual/${nameIn(href)}`}>{children}</Link> : <>{children}</>;
}

export default function ManualPage(): ReactElement {
  const { page = '' } = useParams();
  if (!PAGES.has(page)) return <Navigate to="/admin/manual/administration" replace />;
  return (
    <AdminPage title="Manual">
      <Flex gap="sm" flex={1} mih={0}>
        <nav aria-label="Pages" style={{ flex: 'none', overflowY: 'auto' }}>
          {CONTENTS.map(({ name, title }) => (
            <NavLink key={name} to={`/admin/manual/${name}`} className={classes.item}>
              {title}
            </NavLink>
          ))}
        </nav>
        <div key={page} className={classes.tool}>
          <Typography p="lg" maw={980} fz="sm">
            <Markdown remarkPlugins={[tables]} components={{ a: PageLink }} disallowedElements={['img']}>
              {PAGES.get(page)}
            </Markdown>
          </Typography>
        </div>
      </Flex>
    </AdminPage>
  );
}
