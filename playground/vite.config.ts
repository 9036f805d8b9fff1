import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  // three.js finds its Draco and KTX2 decoders beside its own modules, so it is served as it is.
  optimizeDeps: { exclude: ['three'] },
  build: { chunkSizeWarningLimit: 2000 },
});
