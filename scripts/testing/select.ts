import { globSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Failure } from '../failure.ts';
import { ROOT } from '../paths.ts';

export interface Selection {
  unit: string[];
  api: string[];
  browser: string[];
  /** Passed on to the runner, such as `--grep=signing`. */
  options: string[];
}

const NOT_SOURCE = /(^|\/)(node_modules|build|dist|data-demo|test-results)$/;
/** Too long for every run: `npm run test:long` names them. */
const LONG = /\/test\/(cluster\/|browser\/(screens|firefox)\.)/;

function testsAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`There is no file or folder ${path}.`);
  if (stats.isFile()) return [path];
  const found = globSync('**/*.{test,spec}.ts', { cwd: path, exclude: (name) => NOT_SOURCE.test(name) });
  return found.map((file) => resolve(path, file)).sort();
}

/** Sorts the tests under the given files and folders (the whole project if none) by what they need. */
export function selectTests(args: string[], workingFolder: string): Selection {
  const options = args.filter((arg) => arg.startsWith('-'));
  const paths = args.filter((arg) => !options.includes(arg)).map((arg) => resolve(workingFolder, arg));
  const files =
    paths.length > 0 ? [...new Set(paths.flatMap(testsAt))] : testsAt(ROOT).filter((file) => !LONG.test(file));
  const api = files.filter((file) => file.endsWith('.api.test.ts'));
  const unit = files.filter((file) => file.endsWith('.test.ts') && !api.includes(file));
  const browser = files.filter((file) => file.endsWith('.spec.ts'));
  if (unit.length + api.length + browser.length === 0) throw new Failure(`No tests in ${paths.join(', ')}.`);
  return { unit, api, browser, options };
}
