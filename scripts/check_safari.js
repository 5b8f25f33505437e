/**
 * Fails if the browser client uses what the oldest supported Safari lacks, by MDN's compatibility data.
 * Usage: node scripts/check_safari.js [FOLDER]
 *
 * JavaScript has no types here, so a member counts as too new if every interface that has one of that name
 * is too new for it, and the client does not define the name itself.
 */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as acorn from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const { api, css: styles, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = [15, 4];
/** The game is whole without these. JavaScript asks whether they are there before it uses them. */
const OPTIONAL = new Set([
  "wakeLock",
  "release",
  "released",
  "vibrate",
  "saveData",
  "fullscreenEnabled",
  "requestFullscreen",
  "forced-color-adjust",
  "overscroll-behavior",
  "cursor",
  "resize",
  "@page",
  "break-after",
]);

const folder = process.argv[2] ?? "src/pesten/web";
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const faults = new Set();

function supported(feature, prefix) {
  const statements = [feature?.__compat?.support.safari_ios ?? { version_added: "1" }].flat();
  return statements.some(({ version_added, version_removed, flags, alternative_name, prefix: needed }) => {
    if (!version_added || flags || alternative_name || (needed && needed !== prefix)) return false;
    const reached = (version) => {
      const [major, minor = 0] = version.replace("≤", "").split(".").map(Number);
      return major < OLDEST[0] || (major === OLDEST[0] && minor <= OLDEST[1]);
    };
    return reached(version_added) && !(version_removed && reached(version_removed));
  });
}

function reporter(file) {
  return (node, name, ...features) => {
    if (OPTIONAL.has(name) || features.every((feature) => supported(feature))) return;
    faults.add(`${file}:${node.loc.start.line}: Safari ${OLDEST.join(".")} lacks ${name}`);
  };
}

/** The features with this key, at any depth. */
function named(tree, key) {
  return Object.entries(tree ?? {}).flatMap(([name, branch]) =>
    name === "__compat" ? [] : name === key ? [branch] : named(branch, key),
  );
}

function unit(name) {
  const { length } = styles.types;
  return name.startsWith("cq") ? length.container_query_length_units : length[name];
}

function checkStyles(file) {
  const check = reporter(file);
  const sheet = css.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(sheet, function (node) {
    const property = styles.properties[this.declaration?.property];
    if (node.type === "Raw" && this.block && !this.declaration)
      check(node, "nesting", styles.selectors.nesting);
    if (node.type === "NestingSelector") check(node, "nesting", styles.selectors.nesting);
    if (node.type === "Atrule") check(node, `@${node.name}`, styles["at-rules"][node.name]);
    if (node.type === "FeatureRange") check(node, "ranges in @media", styles["at-rules"].media.range_syntax);
    if (node.type.startsWith("Pseudo")) check(node, `:${node.name}`, styles.selectors[node.name]);
    if (node.type === "Dimension") check(node, `the unit ${node.unit}`, unit(node.unit));
    if (node.type === "Function") check(node, `${node.name}()`, named(styles.types, node.name)[0]);
    if (node.type === "Identifier" && property && !OPTIONAL.has(this.declaration.property))
      check(node, `the keyword ${node.name}`, property[node.name]);
    if (node.type === "Declaration" && this.block) {
      const prefixed = this.block.children.some((other) => other.property === `-webkit-${node.property}`);
      if (!(prefixed && supported(styles.properties[node.property], "-webkit-")))
        check(node, node.property, styles.properties[node.property]);
    }
  });
}

function checkScripts(scripts) {
  const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
  const trees = scripts.map((file) => [file, acorn.parse(readFileSync(file, "utf8"), options)]);
  const interfaces = { ...api, ...javascript.builtins, ...javascript.builtins.Intl };
  const own = ownNames(trees);
  for (const [file, tree] of trees) {
    const check = reporter(file);
    full(tree, (node) => {
      if (node.type === "StaticBlock")
        check(node, "static blocks", javascript.classes.static.initialization_blocks);
      if (/\(\?<[=!]/.test(node.regex?.pattern ?? ""))
        check(node, "lookbehind", javascript.regular_expressions.lookbehind_assertion);
      if (node.regex?.flags.includes("v")) check(node, "the flag v", interfaces.RegExp.unicodeSets);
      if (node.attributes?.length)
        check(node, "import attributes", javascript.statements.import.import_attributes);
      if (node.type === "Identifier" && !own.has(node.name))
        check(node, node.name, interfaces[node.name] ?? api.Window[node.name]);
      if (node.type !== "MemberExpression" || node.computed || node.property.type !== "Identifier") return;
      const [owner, { name }] = [node.object.name && interfaces[node.object.name], node.property];
      if (owner) return check(node, `${node.object.name}.${name}`, owner[`${name}_static`] ?? owner[name]);
      const members = Object.values(interfaces).flatMap((each) =>
        Object.hasOwn(each, name) ? [each[name]] : [],
      );
      if (!own.has(name) && !members.some((member) => supported(member))) check(node, name, ...members);
    });
  }
}

/** What the client declares, and the fields of the protocol. */
function ownNames(trees) {
  const declarations = files
    .filter((file) => file.endsWith(".d.ts"))
    .map((file) => readFileSync(file, "utf8"));
  const names = new Set(declarations.join().match(/\w+(?=\??:)/g));
  for (const [, tree] of trees) {
    full(tree, (node) => {
      const assigned = node.left?.object?.type === "ThisExpression" && node.left.property;
      const keys = node.type === "ObjectExpression" || node.type === "ObjectPattern" ? node.properties : [];
      const parts = [node.id, node.key, assigned, ...(node.params ?? []), ...keys.map(({ key }) => key)];
      for (const part of [...parts, ...(node.specifiers ?? []).map(({ local }) => local)])
        names.add(part?.name);
    });
  }
  return names;
}

for (const file of files) if (file.endsWith(".css")) checkStyles(file);
checkScripts(files.filter((file) => file.endsWith(".js")));
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
