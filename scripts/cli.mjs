// `npm start` and `npm run cli`: the roundscope command, straight from a checkout.
import { enableTypeScript } from './bootstrap.mjs';
import { buildApp } from './build-app.mjs';

await enableTypeScript();
const { main } = await import('../apps/cli/src/main.ts');

// npm moves to the checkout's root, but paths on the command line are meant from where the user typed them.
if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// A reader such as `head` may close the pipe early, which is no error.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await main(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  appFolder: buildApp,
});
