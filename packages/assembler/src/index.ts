/**
 * A GNU-syntax assembler and linker that knows no chip: the C preprocessor, macros, expressions, sections and
 * diagnostics. A runner supplies the instructions.
 */
export * from './assembly.ts';
export * from './source.ts';
