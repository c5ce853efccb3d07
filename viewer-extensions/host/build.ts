import react from '@vitejs/plugin-react';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { ohifRelease } from './tooling/ohif-release.ts';
import { precompress } from './tooling/precompress.ts';

const root = import.meta.dirname;
const outDir = join(root, '../../build/viewer');
const assetsDir = 'viewer-assets';

const ohif = await ohifRelease();
await build({
  root,
  configFile: false,
  logLevel: 'warn',
  plugins: [react()],
  define: { OHIF_ENTRY: JSON.stringify(`/${ohif.entry}`) },
  worker: { format: 'es' },
  build: {
    outDir,
    assetsDir,
    emptyOutDir: true,
    license: { fileName: 'viewer-licences.txt' },
    // The content policy allows no fonts or scripts from data: addresses.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: join(root, 'viewer.html') },
  },
});
await precompress(join(outDir, assetsDir), 5);
await cp(ohif.folder, outDir, { recursive: true, preserveTimestamps: true });
