// biome-ignore-all format: ts-rs lays this file out.
// Do not edit. It is derived from `src/messages` by `UPDATE_MESSAGES=1 cargo test -p lifeleap-page --lib`.

/**
 * The reply to any request that has failed.
 */
export type Refusal = { error: string, };

/**
 * The top-left and bottom-right cells of a rectangle, in decimal.
 */
export type AreaText = [[string, string], [string, string]];

/**
 * What never changes.
 */
export type Hello = { maxMessage: number,
/**
 * Each format's name and extension.
 */
formats: Array<[string, string]>, pictures: Array<string>, };

export type Tempo = { step: string, delay: string, exponential: boolean, };

export type Shape = "plane" | "torus" | "finite";

export type Board = { words: string,
/**
 * 0 stands for no end.
 */
sides: [number, number], border: number,
/**
 * Whether the form for boards can express it.
 */
isChoice: boolean, shape: Shape, };

/**
 * The populations of the latest frames.
 */
export type Plot = {
/**
 * From 0 for the least population to 100 for the most.
 */
heights: Array<number>, least: string, most: string, since: string, };

export type Notice = { text: string, isError: boolean, };

/**
 * All that changes as the pattern runs or is edited.
 */
export type Status = {
/**
 * It changes whenever the cells may have.
 */
version: number,
/**
 * How often they have been changed other than by running.
 */
changes: number,
/**
 * Whether a command has yet to be obeyed.
 */
isWaiting: boolean, isBusy: boolean, isPaused: boolean, isUnsaved: boolean, isIdentifying: boolean,
/**
 * Where the jump under way ends.
 */
target: string | null, name: string | null, generation: string, population: string,
/**
 * The live cells in an invisible border.
 */
hidden: string | null, engine: string, speed: string | null, bounds: AreaText | null, rule: string,
/**
 * Each state's red, green and blue, in a rule of over two.
 */
colours: Array<[number, number, number]> | null, board: Board, tempo: Tempo, nextStep: string, plot: Plot, canUndo: boolean, canRedo: boolean, notices: Array<Notice>,
/**
 * What the pattern has been identified as. It is told once.
 */
answer: string | null, };

/**
 * The comments, and the figures in full.
 */
export type About = { comments: Array<string>, facts: Array<[string, string]>, };

/**
 * A built-in pattern.
 */
export type Entry = { name: string, title: string, kind: string, description: string, thumbnail: string, };

export type Gallery = { entries: Array<Entry>, };

export type RuleChanged = { board: Board, };

export type Opened = { warning: string | null, };

/**
 * A pattern that is about to be placed.
 */
export type Held = { bounds: AreaText, warning: string | null, };

export type Selected = { bounds: AreaText | null, };

export type Download = {
/**
 * There are none, not even an empty list, until the file is made.
 */
warnings: Array<string> | null, };

/**
 * Where a pattern comes from.
 */
export type Source = { "builtIn": string } | { "bytes": { name: string, nth?: string, } } | { "area": [[bigint, bigint], [bigint, bigint]] };

/**
 * The reply to each request that tells something.
 */
export type Replies = { hello: Hello, status: Status, about: About, gallery: Gallery, rule: RuleChanged, open: Opened, hold: Held, turnHeld: Held, selectAll: Selected, download: Download, };

export type Reply<Verb> = (Verb extends keyof Replies ? Replies[Verb] : unknown) & {
  bytes: Uint8Array<ArrayBuffer>;
};
