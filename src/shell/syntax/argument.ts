/** One argument as a program gets it. */
export interface Argument {
  text: string;
  /** It came from a glob. The order of such arguments depends on the locale, so their position means nothing. */
  fromGlob: boolean;
}
