import react from '@vitejs/plugin-react';
import { glob, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { build } from 'vite';

const outDir = join(import.meta.dirname, '../build/portal');

await build({
  configFile: false,
  root: import.meta.dirname,
  logLevel: 'warn',
  plugins: [react()],
  build: {
    outDir,
    emptyOutDir: true,
    license: { fileName: 'portal-licences.txt' },
    reportCompressedSize: false,
    assetsInlineLimit: 0,
    // The API documentation is one large library, loaded only on its own page.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { onLog: (level, log, report) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && report(level, log) },
  },
});

// Browsers take Brotli only over HTTPS or from their own machine. Its top quality would slow every build.
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };
for await (const path of glob(join(outDir, '**/*.{js,css,html}'))) {
  const bytes = await readFile(path);
  await writeFile(`${path}.gz`, gzipSync(bytes, { level: 9 }));
  await writeFile(`${path}.br`, brotliCompressSync(bytes, BROTLI));
}
