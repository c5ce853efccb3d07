import { ActionIcon, Menu } from '@mantine/core';
import { IconDots, type Icon } from '@tabler/icons-react';
import type { ReactElement } from 'react';

export interface RowAction {
  label: string;
  icon?: Icon;
  /** Shown in red. */
  destructive?: boolean;
  onClick: () => void;
}

interface Props {
  label?: string;
  /** Write `mayDelete && {…}` for an action that not everyone has. */
  actions: (RowAction | false | undefined)[];
}

export function RowMenu({ label = 'More', actions }: Props): ReactElement | null {
  const offered = actions.filter((action): action is RowAction => Boolean(action));
  if (offered.length === 0) return null;
  return (
    // React sends a portal's events up its own tree, where the row would take them for its own.
    <span role="presentation" onClick={(event) => event.stopPropagation()}>
      <Menu position="bottom-end" returnFocus>
        <Menu.Target>
          <ActionIcon aria-label={label} size="sm" style={{ verticalAlign: 'middle' }}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {offered.map(({ label: text, icon: ActionGlyph, destructive, onClick }) => (
            <Menu.Item
              key={text}
              fz="xs"
              c={destructive ? 'var(--bad)' : undefined}
              leftSection={ActionGlyph && <ActionGlyph size={15} stroke={1.6} />}
              onClick={onClick}
            >
              {text}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </span>
  );
}
