#!/usr/bin/env node
// The way into every npm script, and the package's `chordae`. It runs on a bare Node 20, and hands over to Node 24.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';

const isPackage = existsSync(new URL('main.js', import.meta.url));
const cache = isPackage ? `${homedir()}/.cache/chordae` : fileURLToPath(new URL('../.cache', import.meta.url));
const installed = `${cache}/node/installed`;

function askForNode() {
  console.error('Chordae needs Node 24: install it from https://nodejs.org/en/download and run this again.');
  process.exit(1);
}

function installNode() {
  if (spawnSync('micromamba', ['--version']).error) askForNode();
  console.log(`Node ${process.versions.node} is too old. Installing Node 24 from conda-forge into ${cache}/node…`);
  mkdirSync(cache, { recursive: true });
  const create = 'micromamba create -y -r mamba -p ./node --override-channels -c conda-forge nodejs=24 >/dev/null';
  const once = `test -e node/installed || { rm -rf node && ${create} && touch node/installed; }`;
  if (spawnSync('flock', ['node.lock', '-c', once], { cwd: cache, stdio: 'inherit' }).status !== 0) askForNode();
}

if (Number.parseInt(process.versions.node) >= 24) {
  await import('./main.ts');
} else {
  if (!existsSync(installed)) installNode();
  const child = spawn('setpriv', ['--pdeathsig', 'KILL', 'node', ...process.argv.slice(1)], {
    stdio: 'inherit',
    env: { ...process.env, PATH: `${cache}/node/bin:${process.env.PATH}` },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}
