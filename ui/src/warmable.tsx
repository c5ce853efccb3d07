import { lazy, useState, type ComponentType, type ReactElement } from 'react';

export type Warmable<Props> = ComponentType<Props> & { warm: () => Promise<unknown> };

/** React's `lazy` shows its fallback once even for a module that has loaded. Once warmed, this draws at once. */
export function warmable<Props extends object>(load: () => Promise<ComponentType<Props>>): Warmable<Props> {
  let loaded: ComponentType<Props> | undefined;
  const warm = async (): Promise<{ default: ComponentType<Props> }> => ({ default: (loaded = await load()) });
  const Cold = lazy(warm) as unknown as ComponentType<Props>;
  function Part(props: Props): ReactElement {
    const [Shown] = useState(() => loaded ?? Cold);
    return <Shown {...props} />;
  }
  return Object.assign(Part, { warm });
}
