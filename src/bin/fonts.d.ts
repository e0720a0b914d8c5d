/** The build puts a font's bytes in the bundle. */
declare module '*.ttf' {
  const bytes: Uint8Array;
  export default bytes;
}
