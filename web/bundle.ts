// Puts the script, the worker, the styles and the WebAssembly into one file that needs no other.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

function bundle(entry: string, define: BuildOptions["define"] = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".txt": "text", ".svg": "dataurl" },
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** The notices of the crates, and then those of every npm package that is not only for development. */
function licences(): string {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as {
    packages: Record<string, { version: string; dev?: boolean }>;
  };
  const notices = Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { version }]) =>
      [
        "=".repeat(80),
        `${folder.replace(/.*node_modules\//, "")} ${version}`,
        "-".repeat(80),
        readFileSync(`${folder}/LICENSE`, "utf8"),
      ].join("\n"),
    );
  return [readFileSync("../notices/page.txt", "utf8"), ...notices].join("\n");
}

const style = bundle("static/page.css");
const script = bundle("src/main.tsx", {
  LICENCES: JSON.stringify(licences()),
  WORKER: JSON.stringify(bundle("src/library/worker.ts")),
  WASM: JSON.stringify(
    gzipSync(readFileSync("src/wasm/boardcut_bg.wasm"), { level: 9 }).toString("base64"),
  ),
});
const parts: Record<string, string> = {
  policy: [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "connect-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  icon: `data:image/svg+xml,${encodeURIComponent(readFileSync("static/icon.svg", "utf8"))}`,
  style: `<style>${style}</style>`,
  script: `<script>${script}</script>`,
};
const page = readFileSync("static/page.html", "utf8").replace(
  /(?:<!-- )?\{(\w+)\}(?: -->)?/g,
  (place, name: string) => parts[name] ?? place,
);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const name of ["boardcut.html", "index.html"]) writeFileSync(`dist/${name}`, page);
console.log(`web/dist/boardcut.html is ready: ${Buffer.byteLength(page)} bytes.`);
