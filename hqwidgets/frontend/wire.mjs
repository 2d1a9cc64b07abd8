// Writes wire.ts, or the file given, from the Python types.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const { schema, lists } = JSON.parse(execFileSync("uv", ["run", "--quiet", "python", "-P", "schema.py"]));
const types = await compile(schema, "Wire", {
  additionalProperties: false,
  bannerComment: "/** Generated from the Python types by `npm run wire`. Change those, not this. */",
  maxItems: -1,
  style: { printWidth: 110 },
});
const constants = Object.entries(lists).map(
  ([name, values]) => `export const ${name}: string[] = ${JSON.stringify(values)};\n`,
);
writeFileSync(process.argv[2] ?? "wire.ts", types + constants.join(""));
