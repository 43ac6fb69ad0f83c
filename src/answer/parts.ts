import type { AllowList } from './options.js';
import { Scanner } from './scanner.js';

/** Cleans one text that arrives in pieces. Each method returns the output that is ready. */
export interface PartCleaner {
  write(piece: string): string;
  end(): string;
}

/** After one of these, the start of the next part could complete a tag or a link, or change a code span. */
const DANGLING_END = /[<\]`\\]$/;

/**
 * A model's answer comes in parts, with tool calls between them. Some interfaces render each part alone and some join
 * them, so each is cleaned to be safe both ways.
 */
export class AnswerParts {
  readonly #allowList: AllowList;
  #earlier: string;

  /** `earlier` is what the model has already said since the user last spoke. */
  constructor(allowList: AllowList, earlier: string) {
    this.#allowList = allowList;
    this.#earlier = earlier;
  }

  /** A copy for a second view of the same answer, such as the whole message that follows its stream. */
  fork(): AnswerParts {
    return new AnswerParts(this.#allowList, this.#earlier);
  }

  clean(text: string): string {
    const part = this.startPart();
    return part.write(text) + part.end();
  }

  startPart(): PartCleaner {
    const scanner = new Scanner(this.#allowList);
    scanner.follow(this.#earlier);
    let gap = DANGLING_END.test(this.#earlier) ? ' ' : '';
    const noted = (output: string): string => {
      this.#earlier += output;
      return output;
    };
    return {
      write(piece) {
        const text = piece && gap + piece;
        if (piece) gap = '';
        return noted(scanner.write(text));
      },
      end: () => noted(scanner.end()),
    };
  }
}
