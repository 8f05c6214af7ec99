// Starts the two browsers. CHROMIUM and FIREFOX name their programs.
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

import { built } from "../../build/paths.js";

export const STUDIO = pathToFileURL(built("studio.html")).href;

export const BROWSERS = {
  Chromium: () => {
    const isRoot = process.getuid?.() === 0;
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", chromiumSandbox: !isRoot, args: ["--disable-background-networking"] });
  },
  // This channel drives a stock Firefox, by WebDriver BiDi.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" }),
};
