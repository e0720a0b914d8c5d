import fs from 'node:fs';

/**
 * An esbuild plugin that edits dependencies as they are bundled. Each patch is `{ file, find, replace }`: a path below
 * node_modules, the exact text to take out, and what goes in its place.
 *
 * An upgrade must not undo a patch unnoticed, so the build fails unless the file is bundled and holds that text
 * exactly once.
 */
export const patchDependencies = (patches) => ({
  name: 'patch-dependencies',
  setup(bundler) {
    const modules = fs.realpathSync(`${bundler.initialOptions.absWorkingDir ?? '.'}/node_modules`);
    const unused = new Set(patches);
    bundler.onLoad({ filter: /node_modules/ }, ({ path }) => {
      const own = patches.filter(({ file }) => path === `${modules}/${file}`);
      if (own.length === 0) return undefined;
      let contents = fs.readFileSync(path, 'utf8');
      for (const patch of own) {
        unused.delete(patch);
        const parts = contents.split(patch.find);
        if (parts.length !== 2)
          return { errors: [stale(patch, `its text occurs ${parts.length - 1} times, not once`)] };
        contents = parts.join(patch.replace);
      }
      return { contents };
    });
    bundler.onEnd(() => ({ errors: [...unused].map((patch) => stale(patch, 'that file is not in the bundle')) }));
  },
});

const stale = ({ file, find }, reason) => ({
  text: `The patch of ${file} no longer applies: ${reason}. Update or remove it in esbuild.config.mjs. It looks for: ${find}`,
});
