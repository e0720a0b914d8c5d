import type { Host } from '../app/context.ts';

/** A path as people write it. */
export const shortPath = ({ userHome }: Host, file: string): string =>
  file.startsWith(`${userHome}/`) ? `~${file.slice(userHome.length)}` : file;
