import type { Assembly, Diagnostic } from './assembly.ts';
import type { Dialect } from './dialect.ts';
import { Expander } from './expander.ts';
import { Job } from './job.ts';
import { link } from './linker.ts';
import { preprocess } from './preprocessor.ts';
import { Stopped } from './reporter.ts';
import type { SourceFile } from './source.ts';
import { Unit } from './unit.ts';

function build(job: Job): ReturnType<typeof link> {
  try {
    const units = job.project.units().map((file) => {
      const unit = new Unit(job, file.name);
      new Expander(job, unit).run(preprocess(job, file));
      return unit;
    });
    return link(job, units);
  } catch (thrown) {
    job.reporter.error(thrown, null);
    return undefined;
  }
}

/** By file and line, whichever stage found them. Those of the whole project come last. */
function inReadingOrder(diagnostics: Diagnostic[], files: readonly SourceFile[]): Diagnostic[] {
  const rank = ({ site }: Diagnostic) =>
    site ? files.findIndex(({ name }) => name === site.file) : files.length;
  return diagnostics.toSorted((a, b) => rank(a) - rank(b) || (a.site?.line ?? 0) - (b.site?.line ?? 0));
}

/** Assembles and links a project. Whatever is wrong with the source comes back as diagnostics, and is never thrown. */
export function assemble(files: readonly SourceFile[], dialect: Dialect): Assembly {
  const job = new Job(files, dialect);
  let linked: ReturnType<typeof link>;
  try {
    linked = build(job);
  } catch (thrown) {
    if (!(thrown instanceof Stopped)) throw thrown;
  }
  return {
    image: linked?.image ?? null,
    diagnostics: inReadingOrder(job.reporter.diagnostics, files),
    origins: linked?.origins ?? [],
    definitions: job.definitions,
  };
}
