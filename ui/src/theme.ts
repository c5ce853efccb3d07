import {
  createTheme,
  DEFAULT_THEME,
  type MantineColorsTuple,
  type CSSVariablesResolver,
  type MantineThemeOverride,
} from '@mantine/core';

const compact = { defaultProps: { size: 'xs' } };

export const theme: MantineThemeOverride = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontSizes: { xs: '0.8125rem', sm: '0.875rem', md: '0.9375rem', lg: '1.0625rem', xl: '1.25rem' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.25rem' },
      h2: { fontSize: '1.0625rem' },
      h3: { fontSize: '0.9375rem' },
      h4: { fontSize: '0.875rem' },
    },
  },
  primaryColor: 'brand',
  primaryShade: 7,
  defaultRadius: 'sm',
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: {
    brand: [
      '#e6f7fb',
      '#c9edf5',
      '#9bdeed',
      '#6ccde3',
      '#43bbd7',
      '#25a6c5',
      '#168fad',
      '#0f7893',
      '#0d6379',
      '#0b4f61',
    ],
    // Blue-black, so that the black of an echo still reads as the darkest thing on screen.
    dark: [
      '#dde3ea',
      '#b7c0cc',
      '#93a0b0',
      '#6c7989',
      '#2d3744',
      '#232c37',
      '#1a212b',
      '#12181f',
      '#0d1218',
      '#080b0f',
    ],
    // Dark enough, where it fills a button, for white text.
    red: DEFAULT_THEME.colors.red.with(7, DEFAULT_THEME.colors.red[9]) as unknown as MantineColorsTuple,
    gray: [
      '#f6f8fa',
      '#eef1f5',
      '#e3e8ee',
      '#d5dce4',
      '#c3ccd6',
      '#98a4b2',
      '#5f6c7b',
      '#46525f',
      '#303a45',
      '#1c242d',
    ],
  },
  components: {
    Button: compact,
    TextInput: compact,
    PasswordInput: compact,
    NumberInput: compact,
    Textarea: compact,
    Select: compact,
    NativeSelect: compact,
    MultiSelect: compact,
    Autocomplete: compact,
    FileInput: compact,
    Checkbox: compact,
    Radio: compact,
    Switch: compact,
    SegmentedControl: compact,
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 500, fz: 12 } },
    Tooltip: { defaultProps: { openDelay: 350, fz: 'xs', events: { hover: true, focus: true, touch: false } } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false, transitionProps: { duration: 0 } } },
    Drawer: {
      defaultProps: { position: 'right', size: 480, closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600 } },
    },
    Modal: {
      defaultProps: { centered: true, transitionProps: { duration: 80 }, closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600, lineHeight: 1.3 } },
    },
  },
});

/** The colours that our own style sheets use, by role. */
export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  dark: {
    '--canvas': colors.dark[8],
    '--surface': colors.dark[7],
    '--surface-raised': colors.dark[6],
    '--line': colors.dark[5],
    '--accent': 'var(--mantine-color-brand-4)',
    '--good': '#5fcf9a',
    '--caution': '#f0b955',
    '--bad': '#f58b8b',
    '--mantine-color-error': 'var(--bad)',
  },
  light: {
    '--canvas': colors.gray[0],
    '--surface': '#fff',
    '--surface-raised': colors.gray[1],
    '--line': colors.gray[2],
    '--accent': 'var(--mantine-color-brand-7)',
    '--good': '#17734a',
    '--caution': '#8a5800',
    '--bad': '#b82828',
    '--mantine-color-error': 'var(--bad)',
  },
});
