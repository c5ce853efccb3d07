import { chmodSync, cpSync, globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { inRoot, ROOT } from '../paths.ts';

const SHIPPED = ['{api,domain,phantom}/{package.json,src/**}', '{templates,orthanc-config,scripts}/**'];

/** Where a workspace's name leads. The package has no workspaces, so these become relative paths. */
function fromWorkspace(specifier: string, importer: string): string {
  const [, name, rest] = /^@chordae\/(\w+)\/(.+)$/.exec(specifier)!;
  const path = relative(dirname(importer), join(name!, name === 'templates' ? '' : 'src', rest!));
  return path.startsWith('.') ? path : `./${path}`;
}

/** Quoted paths of our own modules change too, since threads and child processes are started by them. */
function toJavaScript(path: string, source: string): string {
  return (path.endsWith('.ts') ? stripTypeScriptTypes(source) : source)
    .replaceAll(/(?<=')@chordae\/\w+\/[\w./-]+(?=')/g, (specifier) => fromWorkspace(specifier, path))
    .replaceAll(/(?<='[\w.-]+\/[\w./-]+)\.ts(?=')/g, '.js');
}

/** Copies the server and the built pages to a folder, as JavaScript: Node strips no types under node_modules. */
export function compile(target: string): void {
  rmSync(target, { recursive: true, force: true });
  for (const path of globSync(SHIPPED, { cwd: ROOT })) {
    if (/\.(test|d)\.ts$|node_modules|^scripts\/testing/.test(path) || !statSync(inRoot(path)).isFile()) continue;
    const [content, written] = [readFileSync(inRoot(path)), join(target, path.replace(/\.ts$/, '.js'))];
    mkdirSync(dirname(written), { recursive: true });
    writeFileSync(written, written.endsWith('.js') ? toJavaScript(path, String(content)) : content);
  }
  chmodSync(join(target, 'scripts/run.js'), 0o755);
  for (const name of ['portal', 'viewer'])
    cpSync(inRoot('build', name), join(target, 'build', name), { recursive: true });
}
