// The bundler makes these: see build/studio.js.

declare module "studio:worker" {
  const script: string;
  export default script;
}

declare module "studio:examples" {
  export interface Example {
    /** The name of its main file. */
    id: string;
    group: string;
    title: string;
    blurb: string;
    files: [name: string, base64: string][];
    /** For a file that is no level's text: which of the levels that it can be opened as. */
    opening?: number;
  }

  const examples: Example[];
  export default examples;
}
