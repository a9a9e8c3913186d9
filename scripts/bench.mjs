// `npm run bench`: how fast Roundscope itself is.
import { enableTypeScript } from './bootstrap.mjs';

await enableTypeScript();
const { main } = await import('../bench/main.ts');
process.exitCode = await main(process.argv.slice(2));
