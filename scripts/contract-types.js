// Writes the schemas of openapi.yaml as TypeScript. With --check, it fails if that is out of date.

import { readFileSync, writeFileSync } from "node:fs";

import openapiTS, { astToString } from "openapi-typescript";

const TYPES = new URL("../client/js/declarations/contract.d.ts", import.meta.url);

const everything = await openapiTS(new URL("../openapi.yaml", import.meta.url), {
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
});
const components = everything.find((node) => node.name?.text === "components");
const schemas = components.members.find((member) => member.name.text === "schemas");
const body = astToString(schemas.type).replaceAll('components["schemas"]', "Schemas");
const text = `// Generated from openapi.yaml by \`make openapi\`. Do not edit.

export interface Schemas ${body}`;

if (process.argv[2] !== "--check") writeFileSync(TYPES, text);
else if (readFileSync(TYPES, "utf8") !== text) {
  console.error("The JavaScript client's types differ from openapi.yaml. Run `make openapi`.");
  process.exitCode = 1;
}
