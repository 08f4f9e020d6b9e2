// The suites share one browser.

import { after } from "node:test";
import { closeBrowser } from "./browser.mjs";
import "./play.mjs";
import "./results.mjs";
import "./links.mjs";
import "./kept.mjs";
import "./trees.mjs";
import "./exports.mjs";
import "./parts.mjs";
import "./access.mjs";

after(closeBrowser);
