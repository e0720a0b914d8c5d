export const MIB = 1024 * 1024;

/** Limits on what is read from a file or from stdin, so that no input can use up all memory or time. */
export const INPUT_LIMITS = {
  /** Far above the size of a prompt, or of a tool's whole output, which some events carry. */
  payloadBytes: 16 * MIB,
  payloadValues: 500_000,
  importBytes: 128 * MIB,
  /** Values of JSON, or cells of a sheet. */
  importValues: 10_000_000,
  /** The lines of a file that has a record on each, or the entries of one JSON list. */
  records: 1_000_000,
  rowBytes: MIB,
  nesting: 1000,
  passwordBytes: 16_384,
};
