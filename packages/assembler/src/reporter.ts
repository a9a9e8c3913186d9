import type { Diagnostic } from './assembly.ts';
import { LIMITS } from './limits.ts';
import type { Project } from './project.ts';
import type { Site } from './source.ts';
import { FatalError, FOLLOW_ON, SourceError } from './source-error.ts';
import { suggest } from './suggest.ts';

/** Errors met, shown or not, after which a loop is taken to have nothing new to say. */
const MOST_REPEATS = 20_000;
const MOST_CANDIDATES = 2000;

/** Unwinds the whole assembly, once its cause has been reported. */
export class Stopped extends Error {}

function* firstFew(names: Iterable<string>): Iterable<string> {
  let left = MOST_CANDIDATES;
  for (const name of names) {
    if (left-- === 0) return;
    yield name;
  }
}

/** Gathers diagnostics, each once however often its line is expanded. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  private readonly seen = new Set<string>();
  private readonly shown = { error: 0, warning: 0 };
  private met = 0;
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  get failed(): boolean {
    return this.shown.error > 0;
  }

  warn(message: string, site: Site | null): void {
    if (this.shown.warning < LIMITS.errors) this.add('warning', new SourceError(message), site);
  }

  /** Takes whatever was thrown at a site, and throws on what is no SourceError. */
  error(thrown: unknown, site: Site | null): void {
    if (!(thrown instanceof SourceError)) throw thrown;
    if (thrown !== FOLLOW_ON) this.add('error', thrown, site);
    if (thrown instanceof FatalError) throw new Stopped();
    if (++this.met >= MOST_REPEATS) throw new Stopped();
    if (this.shown.error >= LIMITS.errors) {
      this.error(new FatalError(`Stopped after ${LIMITS.errors} errors.`), null);
    }
  }

  private add(severity: Diagnostic['severity'], error: SourceError, site: Site | null): void {
    // Passes of a loop make the same mistake with different numbers.
    const key = `${site?.file}:${site?.line}:${site?.column}:${error.message.replace(/-?\d\w*/g, '')}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.shown[severity]++;
    const meant = error.candidates && suggest(error.culprit, firstFew(error.candidates()));
    this.diagnostics.push({
      severity,
      message: meant ? `${error.message} Did you mean ${meant}?` : error.message,
      site: site && (this.project.narrow(site, error.culprit) ?? site),
    });
  }
}
