// Writes the migration that takes the schema from the existing migrations to the entity declarations.
// `--rewrite` replaces the newest migration instead, which is safe only until that one is released.
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { connect, MIGRATIONS_FOLDER } from './database.ts';

const { values, positionals } = parseArgs({ options: { rewrite: { type: 'boolean' } }, allowPositionals: true });
const existing = (await readdir(MIGRATIONS_FOLDER)).toSorted();
const numbered = positionals[0] && `${String(existing.length + 1).padStart(4, '0')}-${positionals[0]}.ts`;
const fileName = values.rewrite ? existing.at(-1) : numbered;
if (!fileName) throw new Error('Give the migration a name, or --rewrite.');
const path = join(MIGRATIONS_FOLDER, fileName);
await rm(path, { force: true });

const orm = await connect(process.env.DATABASE_URL ?? '');
await orm.migrator.up();
const sql = await orm.schema.getUpdateSchemaSQL({ wrap: false });
await orm.schema.dropDatabase();
await orm.close(true);

/** One column a line, so that a change reads well and merges. */
function format(statement: string): string {
  const lines = statement.replace(/^create table \S+ \(/, '$&\n  ').replaceAll(/, (?=`\w+` \w|primary key)/g, ',\n  ');
  return `    this.addSql(\`${lines.replaceAll('`', '\\`').replaceAll('\n', '\n    ')}\`);`;
}

const statements = sql.split('\n').filter((line) => line.trim());
if (statements.length === 0) {
  console.log('The migrations already match the declarations.');
} else {
  const body = statements.map(format).join('\n');
  const header = "import { Migration } from '@mikro-orm/migrations';";
  const className = `Migration${fileName.slice(0, 4)}`;
  await writeFile(
    path,
    `${header}\n\nexport class ${className} extends Migration {\n  override up(): void {\n${body}\n  }\n}\n`,
  );
  console.log(`Wrote api/src/migrations/${fileName}`);
}
