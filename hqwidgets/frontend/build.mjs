// Bundles each entry, and all the styles, into ../static or the folder given.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../static";
const shared = {
  bundle: true,
  minify: true,
  target: ["chrome105", "firefox110", "safari16"],
  logLevel: "warning",
};
const { metafile } = await build({
  ...shared,
  entryPoints: ["entries/*"],
  format: "esm",
  define: { "process.env.NODE_ENV": '"production"' },
  outdir,
  metafile: true,
});

const sheets = readdirSync("styles").sort(
  (a, b) => (b === "base.css") - (a === "base.css") || (a < b ? -1 : 1),
);
const styles = await build({
  ...shared,
  stdin: {
    contents: sheets.map((name) => `@import "./${name}";`).join(""),
    resolveDir: "styles",
    loader: "css",
  },
  loader: { ".woff2": "dataurl" },
  outfile: `${outdir}/widgets.css`,
  metafile: true,
});

// The licences of whatever was bundled travel with it.
const inputs = Object.keys({ ...metafile.inputs, ...styles.metafile.inputs });
const packages = new Set(inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...packages]
  .sort()
  .map((path) => `${path.slice(13)}\n\n${readFileSync(`${path}/LICENSE`, "utf8")}`);
writeFileSync(`${outdir}/LICENSES.txt`, notices.join(`\n${"-".repeat(80)}\n`));
