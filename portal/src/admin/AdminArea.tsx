import { hasBackendAccess } from '@chordae/domain/access/current-user.ts';
import { entityNamed } from '@chordae/domain/entities/all.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { EmptyState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Anchor } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import { Link, Navigate, Route, Routes, useParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import classes from './Admin.module.css';
import { AdminMenu } from './AdminMenu.tsx';
import { AdminPage } from './AdminPage.tsx';
import { AuditList } from './AuditList.tsx';
import type { Mode } from './form/use-record-form.ts';
import { FormPage } from './form/FormPage.tsx';
import { HomePage } from './HomePage.tsx';
import { JobList } from './JobList.tsx';
import { EntityList } from './list/EntityList.tsx';
import { SiteList } from './NewSiteModal.tsx';
import { useMay } from './records.ts';
import { StudyFileList } from './StudyFileList.tsx';
import { UserList } from './UserList.tsx';

const GraphiqlPage = lazy(() => import('./tools/GraphiqlPage.tsx'));
const OpenApiPage = lazy(() => import('./tools/OpenApiPage.tsx'));
const ManualPage = lazy(() => import('./tools/ManualPage.tsx'));

/** The lists that add something to the generic one. */
const LISTS: Record<string, ComponentType<{ entity: Entity }>> = {
  AuditEntity: AuditList,
  JobEntity: JobList,
  SiteEntity: SiteList,
  StudyFileEntity: StudyFileList,
};

const ACTIONS = { view: 'read', create: 'create', edit: 'update' };

function EntityRoute({ mode }: { mode?: Mode }): ReactElement {
  const { name = '', id } = useParams();
  const [entity, may] = [entityNamed(name), useMay()];
  if (!entity?.rights.read) return <Navigate to="/404" replace />;
  if (!may(entity, ACTIONS[mode ?? 'view'])) {
    return (
      <AdminPage title="Access denied">
        <EmptyState title="You do not have the right to do this" icon={<IconLock size={32} stroke={1.3} />}>
          <Anchor component={Link} to="/admin" size="xs">
            Back to the admin main page
          </Anchor>
        </EmptyState>
      </AdminPage>
    );
  }
  const List = LISTS[entity.name] ?? EntityList;
  const key = [entity.name, mode, id].join(' ');
  return mode ? <FormPage key={key} entity={entity} mode={mode} id={id} /> : <List key={key} entity={entity} />;
}

export default function AdminArea(): ReactElement {
  if (!hasBackendAccess(useSignedInUser())) return <Navigate to="/404" replace />;
  return (
    <div className={classes.area}>
      <AdminMenu />
      <Suspense fallback={<LoadingState />}>
        <Routes>
          <Route index element={<HomePage />} />
          <Route path="User" element={<UserList />} />
          <Route path="graphiql" element={<GraphiqlPage />} />
          <Route path="openapi" element={<OpenApiPage />} />
          <Route path="manual/:page?" element={<ManualPage />} />
          <Route path=":name" element={<EntityRoute />} />
          <Route path=":name/create" element={<EntityRoute mode="create" />} />
          <Route path=":name/view/:id" element={<EntityRoute mode="view" />} />
          <Route path=":name/edit/:id" element={<EntityRoute mode="edit" />} />
          <Route path="*" element={<Navigate to="/404" replace />} />
        </Routes>
      </Suspense>
    </div>
  );
}
