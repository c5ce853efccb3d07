import { NEEDS, SETTINGS } from './config.ts';

export const SETTINGS_PAGE = new URL('../../../docs/settings.md', import.meta.url);

const INTRODUCTION = `# Settings

Settings are environment variables: \`HOST=0.0.0.0 PORT=9000 npm start\`. They are checked at start, and a wrong one
stops it with the setting's name. An empty value counts as none.

\`npm run settings\` writes this page from \`api/src/platform/config.ts\`.
`;

function line(name: string, declared: { default?: string | number; description?: string }): string {
  if (!declared.description) throw new Error(`The setting ${name} has no description.`);
  const needs = NEEDS[name] ? ` Needs ${NEEDS[name].map((other) => `\`${other}\``).join(' and ')}.` : '';
  const fallback = declared.default === undefined ? '' : `\`${declared.default}\` `;
  return `| \`${name}\` | ${fallback}| ${declared.description}${needs} |\n`;
}

export function settingsPage(): string {
  const tables = Object.entries(SETTINGS).map(([heading, settings]) => {
    const lines = Object.entries(settings).map(([name, declared]) => line(name, declared));
    return `\n## ${heading}\n\n| Setting | Default | Meaning |\n|---|---|---|\n${lines.join('')}`;
  });
  return INTRODUCTION + tables.join('');
}
