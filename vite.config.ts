import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'apps/web',
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: '../../dist',
    emptyOutDir: true,
    // Monaco, which only the playground loads.
    chunkSizeWarningLimit: 4000,
    // Images and sources are fetched when first used; inlined, they would weigh on every first visit.
    assetsInlineLimit: 0,
  },
});
