import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves `folder` on a free loopback port, under the path `base`.
 *
 * `requests` lists the paths asked for. `routes` maps a path, or a RegExp, to the HTML of a page or to a
 * `(request, response)` handler, and wins over the folder; change it, or `headers`, at any time.
 */
export async function serve(folder, { base = "/", headers = {}, routes = {} } = {}) {
  const files = sirv(folder, { dev: true });
  const site = { requests: [], headers, routes: new Map(Object.entries(routes)) };
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    site.requests.push(path);
    for (const [name, value] of Object.entries(site.headers)) response.setHeader(name, value);
    const [, route] = [...site.routes].find(([key]) => key === path || key.test?.(path)) ?? [];
    if (typeof route === "function") return route(request, response);
    if (route !== undefined) return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(route);
    if (!path.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${base}`;
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
