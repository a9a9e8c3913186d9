import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { roundscope } from './roundscope.ts';
import { scratchFolder } from './scratch-folder.ts';

const SCRIPT = 'console.log("long enough to be worth compressing");\n'.repeat(100);

/** Serves a small stand-in for the app until the test ends. No command is named, since `serve` is the default. */
async function serve(port: string) {
  const outside = scratchFolder();
  const folder = join(outside, 'app');
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(folder, 'assets', 'a-1234.js'), SCRIPT);
  writeFileSync(join(outside, 'private.txt'), 'private');
  writeFileSync(join(folder, 'index.html'), '<title>App</title>');
  writeFileSync(join(folder, 'app.js'), SCRIPT);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  return roundscope(['--port', port, '--json'], { appFolder: () => folder, signal: stop.signal });
}

const startedUrl = async (): Promise<string> => JSON.parse((await serve('0')).out).url;

describe('serve', () => {
  it('serves the app on the loopback address, gzipped', async () => {
    const url = await startedUrl();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(url)).text()).toBe('<title>App</title>');
    const script = await fetch(`${url}app.js`);
    expect(script.headers.get('content-encoding')).toBe('gzip');
    expect(script.headers.get('content-type')).toBe('text/javascript');
    expect(await script.text()).toBe(SCRIPT);
  });

  it('sends the security headers, and lets a browser keep only the hashed files', async () => {
    const url = await startedUrl();
    const { headers } = await fetch(url);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect([headers.get('cache-control'), headers.get('etag')]).toEqual(['no-cache', null]);
    expect((await fetch(`${url}assets/a-1234.js`)).headers.get('cache-control')).toContain('immutable');
    expect((await fetch(`${url}assets/absent.js`)).headers.get('cache-control')).toBeNull();
  });

  it.each(['absent.js', '..%2fprivate.txt', '%E0%A4%A', '%00'])('has nothing at %s', async (path) => {
    expect((await fetch((await startedUrl()) + path)).status).toBe(404);
  });

  it('outlives a range that runs backward', async () => {
    const response = await fetch(`${await startedUrl()}app.js`, { headers: { range: 'bytes=9-2' } });
    expect(await response.text()).toBe(SCRIPT);
  });

  it('says when the port is busy', async () => {
    const { port } = new URL(await startedUrl());
    const err = expect.stringContaining(`Port ${port} is in use.`);
    expect(await serve(port)).toEqual({ status: 2, out: '', err });
  });
});
