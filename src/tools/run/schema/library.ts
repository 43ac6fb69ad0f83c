// The validator's table of string formats is never used here, and no bundler can tell. So the build for bundlers
// replaces this file with a copy of the validator whose table is empty: see tsup.config.ts.
export { dereference, format, validate, type OutputUnit, type Schema } from '@cfworker/json-schema';
