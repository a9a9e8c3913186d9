import type { SourceFile } from '@roundscope/assembler';
import { InputError } from '@roundscope/machine';
import { buildProject } from './build.ts';
import { headerOf } from './header.ts';
import { projectOf } from './variant-code.ts';
import type { Variant } from './variants.ts';

/** A user's files as they are, with a header. It comes from a build, since an edit may rename or drop routines. */
export async function exportEdit(origin: Variant, files: readonly SourceFile[]): Promise<SourceFile[]> {
  const { program } = await buildProject(projectOf(origin, files));
  if (!program)
    throw new InputError(
      'This draft does not build, so it has no header. The playground can download its files.',
    );
  const { keys, roundKeyBytes, entries, image } = program;
  const exported = image.symbols.filter(({ global, space }) => global && space === 'flash');
  const symbols = Object.fromEntries(
    Object.entries(entries).map(([routine, entry]) => [
      routine,
      exported.find(({ address }) => address === entry)?.name,
    ]),
  ) as unknown as Variant['symbols'];
  const edit = {
    ...origin,
    id: `${origin.id}-edited`,
    summary: 'It has been edited.',
    keys,
    roundKeyBytes,
    symbols,
  };
  return [...files, { name: `${edit.id.replaceAll('/', '-')}.h`, text: headerOf(edit, files[0].name) }];
}
