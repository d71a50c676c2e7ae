import {
  Activity,
  Ban,
  ClipboardCheck,
  FileDiff,
  ListTree,
  ScrollText,
  Search,
  Server,
  Settings,
  Table2,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { ScreenName } from '../../shared/bridge.ts';
import { BlacklistScreen } from '../screens/blacklist/BlacklistScreen.tsx';
import { ChangesScreen } from '../screens/changes/ChangesScreen.tsx';
import { FrontierScreen } from '../screens/frontier/FrontierScreen.tsx';
import { HostsScreen } from '../screens/hosts/HostsScreen.tsx';
import { LogScreen } from '../screens/log/LogScreen.tsx';
import { MonitorScreen } from '../screens/monitor/MonitorScreen.tsx';
import { PagesScreen } from '../screens/pages/PagesScreen.tsx';
import { ReportScreen } from '../screens/report/ReportScreen.tsx';
import { SearchScreen } from '../screens/search/SearchScreen.tsx';
import { SettingsScreen } from '../screens/settings/SettingsScreen.tsx';
import { TrapsScreen } from '../screens/traps/TrapsScreen.tsx';

/** To add a screen, add its name to `screenNames`. The compiler then asks for a line here and for a title. */
export const screens: Record<ScreenName, { icon: LucideIcon; View: ComponentType }> = {
  monitor: { icon: Activity, View: MonitorScreen },
  pages: { icon: Table2, View: PagesScreen },
  frontier: { icon: ListTree, View: FrontierScreen },
  hosts: { icon: Server, View: HostsScreen },
  traps: { icon: TriangleAlert, View: TrapsScreen },
  blacklist: { icon: Ban, View: BlacklistScreen },
  search: { icon: Search, View: SearchScreen },
  changes: { icon: FileDiff, View: ChangesScreen },
  report: { icon: ClipboardCheck, View: ReportScreen },
  log: { icon: ScrollText, View: LogScreen },
  settings: { icon: Settings, View: SettingsScreen },
};
