// Keeps the page scripts to what the oldest browsers that the manual names can run.
// They are `browserslist` in package.json. static/css/site.css tells older ones so.

import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const oldest = require("./package.json").browserslist.map((line) => line.split(" >= "));

const isTooNew = ({ __compat }) =>
  oldest.some(([browser, version]) => {
    const since = [__compat.support[browser]].flat()[0].version_added;
    return !since || parseFloat(since) > parseFloat(version);
  });

const tooNewIn = (type) =>
  Object.keys(type).filter((name) => name !== "__compat" && isTooNew(type[name]));
const message = "It is too new for the oldest browsers.";

// The plugin misses most methods. These are refused by name, whatever they are called on.
const newMethods = ["Array", "String", "Set", "Map"].flatMap((type) =>
  tooNewIn(javascript.builtins[type]).map((property) => ({ property, message })),
);
const newStaticMethods = Object.keys(api).flatMap((object) =>
  tooNewIn(api[object])
    .filter((name) => name.endsWith("_static"))
    .map((name) => ({ object, property: name.replace("_static", ""), message })),
);

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: {
      lintAllEsApis: true,
      // Each is used only after asking whether the browser has it.
      polyfills: ["navigator.wakeLock", "navigator.userActivation"],
    },
    rules: {
      "no-restricted-properties": ["error", ...newMethods, ...newStaticMethods],
      // The part of ES2022 that Safari got only in 16.4.
      "no-restricted-syntax": ["error", "StaticBlock"],
    },
  },
];
