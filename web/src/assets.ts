/** Finds the files that a linker needs. */
import type { Folder, Source } from "./engine/protocol.js";
import { optionError } from "./error.js";
import { absoluteUrl } from "./platform.js";
import type { Assets, LinkerOptions } from "./types.js";

const WASM = "scopelink.wasm";
const WORKER = "worker.js";
const MANIFEST = "manifest.json";

const providers: (() => Assets)[] = [];

/**
 * Records where an application's bundler put some of the package's files.
 * The package's entry points call it with the `new URL(…, import.meta.url)` that bundlers look for.
 */
export function provide(files: () => Assets): void {
  providers.push(files);
}

export interface Located {
  wasm: Source;
  worker: Source | undefined;
  /** The bundle, then the packs. */
  folders: Folder[];
}

export async function locate({ assets, bundle = "lite", languages = [] }: LinkerOptions): Promise<Located> {
  const isFolder = typeof assets === "string" || assets instanceof URL;
  const listed = await sources(
    isFolder ? {} : (assets ?? (Object.assign({}, ...providers.map((files) => files())) as Assets)),
  );
  const root = isFolder ? await folderUrl("assets", assets) : assets ? undefined : unmovedRoot(listed);
  const file = (path: string) => listed[path] ?? (root && root + path);

  const packaged = (option: string, name: string): Folder => {
    const prefix = `bundles/${name}/`;
    const manifest = file(prefix + MANIFEST);
    if (!manifest) {
      throw optionError(
        option,
        assets ? `\`assets\` lacks ${prefix + MANIFEST}` : `add \`import "scopelink/${name}"\``,
      );
    }
    const inside = Object.entries(listed).filter(([path]) => path.startsWith(prefix));
    return {
      name,
      manifest,
      files: Object.fromEntries(inside.map(([path, source]) => [path.slice(prefix.length), source])),
    };
  };

  const wasm = file(WASM);
  if (!wasm) throw optionError("assets", `it lacks ${WASM}`);
  const packs = [...new Set(languages)].filter((language) => language !== "en");
  if (bundle === "lite" || bundle === "full") {
    const folders = [packaged("bundle", bundle), ...packs.map((pack) => packaged("languages", pack))];
    return { wasm, worker: file(WORKER), folders };
  }
  // Packs fit only the build that made them, so they are looked for beside the bundle.
  const own = await folderUrl("bundle", bundle);
  const at = (name: string, path: string): Folder => ({
    name,
    manifest: new URL(path + MANIFEST, own).href,
    files: {},
  });
  return { wasm, worker: file(WORKER), folders: [at("own", ""), ...packs.map((pack) => at(pack, `../${pack}/`))] };
}

async function sources(assets: Assets): Promise<Record<string, Source>> {
  const entries = Object.entries(assets).map(async ([path, place]): Promise<[string, Source]> => {
    return [path, place instanceof Uint8Array ? place : pastVite((await absoluteUrl(place)).href)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * `?no-inline` has kept Vite from making data: URLs of small files, which strict policies refuse.
 * Before version 8, its development server moves a package's scripts and leaves its other files behind.
 */
function pastVite(url: string): string {
  return url.replace(/\?no-inline$/, "").replace("/.vite/deps/", "/scopelink/dist/package/");
}

/** The package's folder, unless a bundler has moved its files and so left out those not imported. */
function unmovedRoot(listed: Record<string, Source>): string | undefined {
  const path = `bundles/lite/${MANIFEST}`;
  const url = listed[path];
  return typeof url === "string" && url.endsWith(path) ? url.slice(0, -path.length) : undefined;
}

/** Takes a folder with or without its last slash, or the manifest in it. */
async function folderUrl(option: string, place: string | URL): Promise<string> {
  try {
    const url = await absoluteUrl(place);
    if (!url.pathname.endsWith(`/${MANIFEST}`)) url.pathname = url.pathname.replace(/\/?$/, "/");
    return new URL(".", url).href;
  } catch {
    throw optionError(option, `${String(place)} is no URL of a folder`);
  }
}
