// The bundler makes bytes of these.
declare module "*.deflated" {
  const bytes: Uint8Array;
  export default bytes;
}
