import type { Host } from '../../app/context.ts';
import { abbreviateHome } from '../../base/system/paths.ts';

export const shortPath = ({ userHome }: Host, file: string): string => abbreviateHome(file, userHome);
