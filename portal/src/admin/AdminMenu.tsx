import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { joinedFields, PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import { SuperAdmin } from '@chordae/domain/entities/super-admins.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { entityHeading } from '@chordae/domain/entities/model/wording.ts';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { Link, NavLink, useLocation } from 'react-router';
import { Brand } from '../shell/Brand.tsx';
import shell from '../shell/Shell.module.css';
import { useAbout } from './about.ts';
import classes from './Admin.module.css';
import { adminPath, useMay } from './records.ts';

const ACCOUNTS: Entity[] = [SuperAdmin, User];
// A join's rows are edited in the forms of what they join.
const OTHERS = PUBLISHED_ENTITIES.filter(
  (entity) => ![...ACCOUNTS, Job].includes(entity) && !joinedFields(entity),
).toSorted((a, b) => a.label.localeCompare(b.label));

const item = (to: string, label: string): ReactElement => (
  <NavLink key={to} to={to} end={to === '/admin'} className={classes.item}>
    {label}
  </NavLink>
);

function Section({ label, scrolls, children }: { label: string; scrolls?: true; children: ReactNode }): ReactElement {
  return (
    <>
      <h2 className={classes.group}>{label}</h2>
      <div className={scrolls && classes.scrolls}>{children}</div>
    </>
  );
}

export function AdminMenu(): ReactElement {
  const [may, sourceUrl] = [useMay(), useAbout()?.sourceUrl];
  const { pathname } = useLocation();
  useEffect(() => {
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [pathname]);
  const items = (entities: Entity[]): ReactElement[] =>
    entities.filter((entity) => may(entity, 'read')).map((entity) => item(adminPath(entity), entityHeading(entity)));
  return (
    <nav className={classes.menu} aria-label="Administration">
      <Link to="/" className={shell.brand} aria-label="Chordae">
        <Brand />
      </Link>
      {item('/admin', 'Home')}
      <Section label="Users">
        {item('/admin/User', 'All Users')}
        {items(ACCOUNTS)}
      </Section>
      <Section label="Entities" scrolls>
        {items(OTHERS)}
      </Section>
      <Section label="Utility">
        {item('/admin/graphiql', 'GraphiQL')}
        {item(adminPath(Job), 'Job Dashboard')}
        {item('/admin/openapi', 'OpenAPI')}
        {sourceUrl && (
          <a href={sourceUrl} className={classes.item} target="_blank" rel="noreferrer">
            Git
          </a>
        )}
      </Section>
      <div className={classes.last}>{item('/logout', 'Logout')}</div>
    </nav>
  );
}
