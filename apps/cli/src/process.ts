import type { Host } from './host.ts';
import { main } from './main.ts';

/** Runs this process's own command line, on its own streams. */
export async function runAsProcess(appFolder: Host['appFolder']): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no error.
  process.stdout.on('error', (error) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.exitCode = await main(process.argv.slice(2), {
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
    appFolder,
  });
}
