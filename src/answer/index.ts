/**
 * Makes the images and links in a model's answer inert, unless their addresses are allowed.
 *
 * @module agent-cordon/answer
 */
export type { CleanAnswerOptions, RemovedAddress } from './options.js';
export { cleanAnswer, cleanAnswerStream, type CleanedAnswer } from './clean-answer.js';
