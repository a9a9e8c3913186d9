import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT } from '../scripts/bootstrap.mjs';
import { filesIn } from '../scripts/build/files.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export type Deployment = Map<string, Buffer | string>;

export function builtApp(): Deployment {
  const folder = join(ROOT, 'dist');
  const paths = filesIn(folder).filter((path) => !path.startsWith('.'));
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}

/** What a rebuild would give if every script had changed, with a mark on the page to know it by. */
export function nextVersion(app: Deployment): Deployment {
  const rename = (text: string) =>
    text.replace(/[\w.-]+-[\w-]{8}\.js/g, (name) => (app.has(`assets/${name}`) ? `next-${name}` : name));
  const next: Deployment = new Map(
    [...app].map(([path, body]) => [rename(path), /\.(js|html)$/.test(path) ? rename(String(body)) : body]),
  );
  next.set('index.html', String(next.get('index.html')).replace('<html', '<html data-next'));
  const revision = /(?<=revision\W+)[0-9a-f]{16}/g;
  return next.set('service-worker.js', String(next.get('service-worker.js')).replace(revision, 'next'));
}

/** A host that knows nothing of the app, and allows no caching, so that only the service worker can stand in for it. */
export async function staticHost(subPath: string) {
  const server = createServer((request, response) => {
    if (!host.serving) return request.socket.destroy();
    const path = request.url.startsWith(subPath) ? request.url.slice(subPath.length) || 'index.html' : '';
    const body = host.serving.get(path);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    url: `http://127.0.0.1:${server.address().port}${subPath}`,
    /** Null takes the host down. */
    serving: builtApp() as Deployment | null,
    close: () => server.close().closeAllConnections(),
  };
  return host;
}
