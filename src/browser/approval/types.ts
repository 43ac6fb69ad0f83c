/** Why a control needs a person's yes each time: it orders or pays, it deletes, or nothing says what it does. */
export type BrowserConsequence = 'pays' | 'deletes' | 'unknown';

/** A control as it is now, for the person who is asked about it. Its texts are the page's words. */
export interface BrowserControlDescription {
  /** Such as `link`, `button` or `textbox`. */
  role: string;
  /** What it is called, without its value. */
  name: string;
  /** The first words of its table row, card or field set. */
  group: string | undefined;
  /** The origin of the page or frame that holds it. */
  origin: string;
  /** The address that it links to. */
  href: string | undefined;
  /** The form that it belongs to: its heading, the address that it is sent to, and the button that Enter presses. */
  form: { name: string; action: string; defaultButton: string } | undefined;
  /** Whether a click on it sends that form. */
  submits: boolean;
  /** The text of the dialog around it, if a click on it needs a person's yes. */
  dialog: string | undefined;
  /** Whether it is a field for a password, a card or a code. */
  isSecret: boolean;
  /** Set if a click on it always needs a person's yes. */
  onClick: BrowserConsequence | undefined;
  /** Set if pressing Enter in it always needs a person's yes. */
  onEnter: BrowserConsequence | undefined;
  /** Set if a key that moves to another of its choices, such as an arrow, always needs a person's yes. */
  onArrow: BrowserConsequence | undefined;
}

/** The result of `describe`. */
export interface BrowserDescription {
  /** The origin of the page in front. */
  origin: string;
  /** The origin of the page that `back` would open, if there is one. */
  previousOrigin: string | undefined;
  /** The controls that were asked about, in the same order. */
  controls: BrowserControlDescription[];
  /** Stands for the page and these controls as they are now. A step that is given it is refused if they have changed. */
  fingerprint: string;
}
