import { USER_TYPES } from '@chordae/domain/entities/choices.ts';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Text, Title, UnstyledButton, useMantineColorScheme } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconLock, IconLogout, IconMoon, IconSun } from '@tabler/icons-react';
import { Suspense, type ReactElement } from 'react';
import { Link, NavLink, Outlet, useLocation } from 'react-router';
import { lockNow } from '../accounts/lock/watch.ts';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { Brand } from './Brand.tsx';
import { MENU, titleAt } from './menu.ts';
import classes from './Shell.module.css';
import { WithheldNotice } from './WithheldNotice.tsx';

export default function Shell(): ReactElement {
  const user = useSignedInUser();
  const { colorScheme, toggleColorScheme } = useMantineColorScheme();
  const [SchemeIcon, schemeLabel] = colorScheme === 'dark' ? [IconSun, 'Light theme'] : [IconMoon, 'Dark theme'];
  const role = user.userType ? USER_TYPES[user.userType] : user.superAdmin && 'Super Admin';
  const { pathname } = useLocation();
  const title = titleAt(pathname);
  useDocumentTitle(`${title} · Chordae`);
  return (
    <div className={classes.shell}>
      <nav className={classes.menu} aria-label="Main">
        <Link to="/" className={classes.brand} aria-label="Home">
          <Brand />
        </Link>
        {MENU.filter(({ isFor }) => isFor?.(user) ?? true).map(({ to, label, icon: ItemIcon, personal, Count }) => (
          <NavLink key={to} to={personal ? `${to}/${user.id}` : to} className={classes.item} title={label}>
            <ItemIcon size={18} stroke={1.6} />
            <span>{label}</span>
            {Count && <Count />}
          </NavLink>
        ))}
        <UnstyledButton className={classes.item} mt="auto" title={schemeLabel} onClick={toggleColorScheme}>
          <SchemeIcon size={18} stroke={1.6} />
          <span>{schemeLabel}</span>
        </UnstyledButton>
        <UnstyledButton
          className={classes.item}
          title="Lock"
          onClick={() => lockNow().catch((error: unknown) => toastError('Not locked', error))}
        >
          <IconLock size={18} stroke={1.6} />
          <span>Lock</span>
        </UnstyledButton>
        <Link to="/logout" className={classes.item} title="Logout">
          <IconLogout size={18} stroke={1.6} />
          <span>Logout</span>
        </Link>
      </nav>
      <header className={classes.header}>
        <Title order={1} size="h2" mr="auto">
          {title}
        </Title>
        {user.demo && <StatusBadge tone="caution">Demo clinic: every patient is fictional</StatusBadge>}
        <Text size="xs" fw={500} truncate>
          {user.name}
          <Text component="span" size="xs" c="dimmed" ml={8}>
            {role}
          </Text>
        </Text>
      </header>
      <main className={classes.page}>
        <WithheldNotice />
        <Suspense fallback={<LoadingState />}>
          <Outlet />
        </Suspense>
      </main>
    </div>
  );
}
