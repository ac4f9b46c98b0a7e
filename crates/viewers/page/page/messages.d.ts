// What the session replies. `src/describe.rs` writes these, and `src/request.rs` has the requests.

/** The top-left and bottom-right cells of a rectangle, in decimal. */
export type AreaText = [[string, string], [string, string]];

export interface Hello {
  maxMessage: number;
  /** Each format's name and extension. */
  formats: [string, string][];
  pictures: string[];
}

export interface Tempo {
  step: string;
  delay: string;
  exponential: boolean;
}

export interface Board {
  words: string;
  /** 0 stands for no end. */
  sides: [number, number];
  border: number;
  /** Whether the form for boards can express it. */
  isChoice: boolean;
  shape: "plane" | "torus" | "finite";
}

export interface Plot {
  /** From 0 for the least population to 100 for the most. */
  heights: number[];
  least: string;
  most: string;
  since: string;
}

export interface Status {
  /** It changes whenever the cells may have. */
  version: number;
  /** How often they have been changed other than by running. */
  changes: number;
  /** Whether a command has yet to be obeyed. */
  isWaiting: boolean;
  isBusy: boolean;
  isPaused: boolean;
  isUnsaved: boolean;
  isIdentifying: boolean;
  /** Where the jump under way ends. */
  target: string | null;
  name: string | null;
  generation: string;
  population: string;
  /** The live cells in an invisible border. */
  hidden: string | null;
  engine: string;
  speed: string | null;
  bounds: AreaText | null;
  rule: string;
  /** Each state's red, green and blue, in a rule of over two. */
  colours: [number, number, number][] | null;
  board: Board;
  tempo: Tempo;
  nextStep: string;
  plot: Plot;
  canUndo: boolean;
  canRedo: boolean;
  notices: { text: string; isError: boolean }[];
  answer: string | null;
}

export interface Entry {
  name: string;
  title: string;
  kind: string;
  description: string;
  thumbnail: string;
}

interface Replies {
  hello: Hello;
  status: Status;
  about: { comments: string[]; facts: [string, string][] };
  gallery: { entries: Entry[] };
  rule: { board: Board };
  open: { warning: string | null };
  hold: { bounds: AreaText; warning: string | null };
  turnHeld: { bounds: AreaText };
  selectAll: { bounds: AreaText | null };
  /** There are no warnings, not even an empty list, until the file is made. */
  download: { warnings: string[] | null };
}

export type Reply<Verb> = (Verb extends keyof Replies ? Replies[Verb] : unknown) & {
  bytes: Uint8Array<ArrayBuffer>;
};

export type Source =
  | { builtIn: string }
  | { bytes: { name: string; nth?: string | undefined } }
  | { area: [[bigint, bigint], [bigint, bigint]] };
