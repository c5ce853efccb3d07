import { type CurrentUser, hasBackendAccess } from '@chordae/domain/access/current-user.ts';
import {
  IconActivityHeartbeat,
  IconAddressBook,
  IconBuildingHospital,
  IconClipboardList,
  IconDeviceHeartMonitor,
  IconInbox,
  IconListDetails,
  IconMailForward,
  IconRouter,
  IconSettings,
  IconTemplate,
  IconUserCircle,
  IconUserQuestion,
  IconUsers,
  IconCalendarTime,
  IconChartBar,
  type Icon,
} from '@tabler/icons-react';
import type { ComponentType } from 'react';
import { TroubledCount } from '../devices/TroubledCount.tsx';
import { HeldCount } from '../reconciliation/HeldCount.tsx';
import { editableSites, hasSessions, isAdmin, isSuperAdmin, managedSites } from './roles.ts';

interface MenuItem {
  to: string;
  label: string;
  icon: Icon;
  isFor?: (user: CurrentUser) => boolean;
  /** The user's id ends the address. */
  personal?: true;
  /** Shows how many things wait there. */
  Count?: ComponentType;
}

export const MENU: MenuItem[] = [
  { to: '/patientdashboard', label: 'Patient Dashboard', icon: IconListDetails },
  {
    to: '/reconciliation',
    label: 'Reconciliation',
    icon: IconUserQuestion,
    isFor: (user) => editableSites(user).length > 0 || user.superAdmin,
    Count: HeldCount,
  },
  { to: '/orders', label: 'Orders', icon: IconClipboardList },
  { to: '/referrers', label: 'Referrers', icon: IconAddressBook },
  { to: '/recorders', label: 'Recorders', icon: IconDeviceHeartMonitor },
  { to: '/demo/inbox', label: 'Referrer Inbox', icon: IconInbox, isFor: (user) => user.demo },
  { to: '/profilepage', label: 'Profile Page', icon: IconUserCircle, personal: true },
  { to: '/sessionpage', label: 'Session Page', icon: IconCalendarTime, isFor: hasSessions },
  { to: '/insight', label: 'Insight', icon: IconChartBar, isFor: (user) => user.userType !== 'CLIENT_DEVICE' },
  { to: '/sitedashboard', label: 'Site Dashboard', icon: IconBuildingHospital, isFor: isAdmin },
  { to: '/userdashboard', label: 'User Dashboard', icon: IconUsers, isFor: isAdmin },
  { to: '/devicedashboard', label: 'Device Dashboard', icon: IconRouter, isFor: isSuperAdmin, Count: TroubledCount },
  { to: '/templates', label: 'Report Templates', icon: IconTemplate, isFor: (user) => managedSites(user).length > 0 },
  { to: '/status', label: 'System Status', icon: IconActivityHeartbeat, isFor: isSuperAdmin },
  { to: '/outbox', label: 'Mail Outbox', icon: IconMailForward, isFor: isSuperAdmin },
  {
    to: '/admin',
    label: 'Admin',
    icon: IconSettings,
    isFor: hasBackendAccess,
  },
];

const PAGES = [
  ...MENU,
  { to: '/distributereport/', label: 'Distribute Report via HL7 Messaging' },
  { to: '/site/', label: 'Site' },
  { to: '/patientprofile/', label: 'Patient Profile' },
];

export const titleAt = (pathname: string): string => PAGES.find(({ to }) => pathname.startsWith(to))?.label ?? '';
