/** The source of everything that a stranger can put on the internet. */
export const WEB = 'web';
/** The source of what the host put in the prompt itself. */
export const HOST = '(the host)';
/** The source of a mark whose record is missing, or was stored without one. No tool belongs to it. */
export const UNKNOWN = '(an unknown source)';
/** Stands for the sources that a session's record had no room for. */
export const MORE_SOURCES = '(further sources)';

/** What has entered a conversation, by source. */
export interface Marks {
  /** The sources that gave untrusted text. */
  untrusted: readonly string[];
  /** The sources that gave private data. */
  private: readonly string[];
}

export const NO_MARKS: Marks = { untrusted: [], private: [] };

export function joinMarks(...all: readonly Marks[]): Marks {
  return {
    untrusted: [...new Set(all.flatMap((marks) => marks.untrusted))],
    private: [...new Set(all.flatMap((marks) => marks.private))],
  };
}
