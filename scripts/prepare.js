// npm runs this after each install in a checkout, where there is nothing to do, and before it packs a git dependency,
// which gets no `prepack`. Only then was the command typed outside this folder.
import { spawnSync } from 'node:child_process';

const isDependency = !`${process.env.INIT_CWD}/`.startsWith(`${process.cwd()}/`) && process.env.npm_command !== 'pack';
if (isDependency) process.exit(spawnSync('npm', ['run', 'prepack'], { stdio: 'inherit' }).status ?? 1);
