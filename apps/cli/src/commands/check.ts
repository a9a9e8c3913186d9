import { type Measurement, ROUTINE_NAME, ROUTINES, type Verdict } from '@roundscope/analysis';
import { describeSyntax, type SyntaxChoice } from '@roundscope/assembler';
import type { Command } from 'commander';
import { type CodeOptions, checkCode, takeCode, unbuildable } from '../code.ts';
import { CheckFailed } from '../failure.ts';
import { findingJson, formatFindings } from '../findings.ts';
import type { Host } from '../host.ts';
import { formatFields, JSON_OPTION, type JsonOption, print } from '../output.ts';

function costs({ cycles, fewestCycles, bytes, ram }: Measurement): Record<string, string> {
  const routines = ROUTINES.filter((routine) => cycles[routine] !== null).map((routine) => {
    const range = [...new Set([fewestCycles[routine], cycles[routine]])].join('–');
    return [ROUTINE_NAME[routine], `${range} cycles, ${bytes[routine]} bytes`];
  });
  return { ...Object.fromEntries(routines), total: `${bytes.total} bytes of flash, ${ram.total} of RAM` };
}

function formatVerdict(
  { correct, abi, constantTime, inputs, measurement, findings }: Verdict,
  syntax?: SyntaxChoice,
): string {
  const answer = (passed: boolean | null, yes = 'yes') =>
    passed === null ? 'not checked' : passed ? yes : 'NO';
  const fields = formatFields({
    correct: answer(correct, `yes, on ${inputs} inputs`),
    'ABI kept': answer(abi),
    'constant time': answer(constantTime),
    ...(measurement && costs(measurement)),
    ...(syntax && { syntax: describeSyntax(syntax) }),
  });
  return findings.length > 0 ? `${formatFindings(findings)}\n\n${fields}` : fields;
}

async function check(host: Host, code: string[], options: CodeOptions & JsonOption): Promise<void> {
  const { built, verdict, syntax } = await checkCode(code, options);
  print(
    host,
    options,
    { ...verdict, findings: verdict.findings.map(findingJson), syntax },
    formatVerdict(verdict, syntax),
  );
  if (!built) throw unbuildable();
  if (verdict.findings.some(({ severity }) => severity === 'error'))
    throw new CheckFailed('The code failed a check.');
  if (verdict.correct === null) throw new CheckFailed('The code could not be shown to be correct.');
}

export function addCheck(program: Command, host: Host): void {
  takeCode(program.command('check'))
    .description("check code's results, calling convention and timing, and name the lines at fault")
    .option(...JSON_OPTION)
    .action((code: string[], options: CodeOptions & JsonOption) => check(host, code, options));
}
