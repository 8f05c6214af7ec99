import { fileURLToPath } from "node:url";

/** @param {string} path From the root of the repository. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @param {string} name */
export const built = (name) => inRepository(`target/web/${name}`);
