// Starts the two browsers. CHROMIUM and FIREFOX name their programs. Playwright cannot drive a stock Firefox, and Puppeteer can.
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

import { built } from "../../build/paths.js";

export const STUDIO = pathToFileURL(built("studio.html")).href;

/** Chromium's sandbox does not work for root. */
const SANDBOX_FLAGS = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

export const BROWSERS = {
  Chromium: () => launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu", ...SANDBOX_FLAGS] }),
  Firefox: () => launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" }),
};
