import type { SourceFile } from '@roundscope/assembler';
import { coreSourceUrl } from '@roundscope/cipher-core';
import { sourceUrl } from '@roundscope/firmware';
import { readAsset } from '@roundscope/machine';
import type { Variant } from './variants.ts';

/** The files that a variant's image was built from: the main one, then what it includes. */
export function loadSources(variant: Variant): Promise<SourceFile[]> {
  const isC = variant.language === 'c';
  const names = isC ? [`${variant.family}.c`, 'core.h'] : variant.sources;
  return Promise.all(
    names.map(async (name) => {
      const bytes = await readAsset(isC ? coreSourceUrl(name) : sourceUrl(variant, name));
      return { name, text: new TextDecoder().decode(bytes) };
    }),
  );
}
