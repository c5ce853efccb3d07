import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { lazy, Suspense, type ReactElement } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import { SignedIn } from './accounts/SignedIn.tsx';
import { Only } from './shell/Only.tsx';
import { hasSessions, isAdmin, isSuperAdmin } from './shell/roles.ts';
import Shell from './shell/Shell.tsx';
// Nearly every visit begins here. Loaded on demand, it would come as eighty small files.
import WorklistPage from './worklist/WorklistPage.tsx';

const AdminArea = lazy(() => import('./admin/AdminArea.tsx'));
const NotFoundPage = lazy(() => import('./shell/NotFoundPage.tsx'));
const LoginPage = lazy(() => import('./accounts/LoginPage.tsx'));
const LogoutPage = lazy(() => import('./accounts/LogoutPage.tsx'));
const ReconciliationPage = lazy(() => import('./reconciliation/ReconciliationPage.tsx'));
const RecordersPage = lazy(() => import('./recorders/RecordersPage.tsx'));
const ForbiddenPage = lazy(() => import('./shell/ForbiddenPage.tsx'));
const SingleSignOnPage = lazy(() => import('./accounts/SingleSignOnPage.tsx'));
const RegisterPage = lazy(() => import('./accounts/RegisterPage.tsx'));
const ConfirmEmailPage = lazy(() => import('./accounts/ConfirmEmailPage.tsx'));
const ResetRequestPage = lazy(() => import('./accounts/ResetRequestPage.tsx'));
const ResetPasswordPage = lazy(() => import('./accounts/ResetPasswordPage.tsx'));
const SetupPage = lazy(() => import('./setup/SetupPage.tsx'));
const DistributePage = lazy(() => import('./delivery/DistributePage.tsx'));
const OrdersPage = lazy(() => import('./orders/OrdersPage.tsx'));
const ReferrersPage = lazy(() => import('./referrers/ReferrersPage.tsx'));
const InboxPage = lazy(() => import('./demo/InboxPage.tsx'));
const ProfilePage = lazy(() => import('./accounts/profile/ProfilePage.tsx'));
const SitePage = lazy(() => import('./sites/SitePage.tsx'));
const SiteDashboardPage = lazy(() => import('./sites/SiteDashboardPage.tsx'));
const UserDashboardPage = lazy(() => import('./accounts/users/UserDashboardPage.tsx'));
const EditAccessPage = lazy(() => import('./site-access/EditAccessPage.tsx'));
const DeviceDashboardPage = lazy(() => import('./devices/DeviceDashboardPage.tsx'));
const SharedPage = lazy(() => import('./shares/SharedPage.tsx'));
const ShareEndedPage = lazy(() => import('./shares/ShareEndedPage.tsx'));
const SessionPage = lazy(() => import('./sessions/SessionPage.tsx'));
const InsightPage = lazy(() => import('./insight/InsightPage.tsx'));
const StatusPage = lazy(() => import('./status/StatusPage.tsx'));
const OutboxPage = lazy(() => import('./mail/OutboxPage.tsx'));
const TemplatesPage = lazy(() => import('./documents/TemplatesPage.tsx'));
const PatientProfilePage = lazy(() => import('./patients/PatientProfilePage.tsx'));

export function PortalRoutes(): ReactElement {
  return (
    <Suspense fallback={<LoadingState />}>
      <Routes>
        <Route path="/login" element={<LoginPage />} />
        <Route path="/logout" element={<LogoutPage />} />
        <Route path="/login/sso" element={<SingleSignOnPage />} />
        <Route path="/register" element={<RegisterPage />} />
        <Route path="/confirm-email" element={<ConfirmEmailPage />} />
        <Route path="/reset-password-request" element={<ResetRequestPage />} />
        <Route path="/reset-password" element={<ResetPasswordPage />} />
        <Route path="/studypage" element={<NotFoundPage title="Study is not set" />} />
        <Route path="/studypage/:id/:shareKey" element={<SharedPage />} />
        <Route path="/share-ended" element={<ShareEndedPage />} />
        <Route path="/403" element={<ForbiddenPage />} />
        <Route path="/setup" element={<SetupPage />} />
        <Route element={<SignedIn />}>
          <Route index element={<Navigate to="/patientdashboard" replace />} />
          {/* The viewer is always loaded, and shows itself at this address. */}
          <Route path="/studypage/:id" element={null} />
          <Route path="/admin/*" element={<AdminArea />} />
          <Route element={<Shell />}>
            <Route path="/patientdashboard" element={<WorklistPage />} />
            <Route path="/patientprofile/:id" element={<PatientProfilePage />} />
            <Route path="/reconciliation" element={<ReconciliationPage />} />
            <Route path="/recorders" element={<RecordersPage />} />
            <Route path="/templates" element={<TemplatesPage />} />
            <Route path="/profilepage/:id?" element={<ProfilePage />} />
            <Route element={<Only for={hasSessions} otherwise="/profilepage" />}>
              <Route path="/sessionpage" element={<SessionPage />} />
              <Route path="/sessionpage/end/:id" element={<SessionPage />} />
            </Route>
            <Route path="/insight/:tab?" element={<InsightPage />} />
            <Route path="/site/:id" element={<SitePage />} />
            <Route element={<Only for={isAdmin} otherwise="/patientdashboard" />}>
              <Route path="/sitedashboard/*" element={<SiteDashboardPage />} />
              <Route path="/userdashboard" element={<UserDashboardPage />} />
              <Route element={<Only for={isSuperAdmin} otherwise="/403" />}>
                <Route path="/userdashboard/editsiteaccess/:ids/:step?" element={<EditAccessPage />} />
              </Route>
            </Route>
            <Route element={<Only for={isSuperAdmin} otherwise="/403" />}>
              <Route path="/devicedashboard" element={<DeviceDashboardPage />} />
              <Route path="/status" element={<StatusPage />} />
              <Route path="/outbox" element={<OutboxPage />} />
            </Route>
            <Route path="/distributereport/:studyId" element={<DistributePage />} />
            <Route path="/orders" element={<OrdersPage />} />
            <Route path="/referrers" element={<ReferrersPage />} />
            <Route path="/demo/inbox" element={<InboxPage />} />
          </Route>
        </Route>
        <Route path="*" element={<NotFoundPage />} />
      </Routes>
    </Suspense>
  );
}
