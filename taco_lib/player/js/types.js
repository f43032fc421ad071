// The shapes that the modules share. This file has no code and is not sent to the browser.

/**
 * One panel's run, from taco_lib/player/panel.py. Arrays are flat and indexed by step first; one that holds a single
 * step is the same at all of them.
 * @typedef {object} Run
 * @property {number} steps
 * @property {boolean} converged
 * @property {string[]} notes
 * @property {boolean} noteLasts whether every step has a note
 * @property {string} warning
 * @property {Int16Array} answer a class number, or the negative of a reason's number
 * @property {Int16Array} final each vertex's answer, from the mean of the last two steps
 * @property {Uint8Array} swings whether its label still goes to and fro at the end
 * @property {Float32Array} strength of each vertex's colour, 1 at `full`
 * @property {number} full the score or margin that gets the full colour
 * @property {Int16Array} bestClass each vertex's few best classes
 * @property {Float32Array} bestScore
 * @property {Float32Array} [bestBalanced] the same, as they decide when the classes are balanced
 * @property {Float32Array} used the weight that each edge really has
 * @property {number[]} usedRange
 * @property {Uint8Array} marked
 * @property {Float32Array} [size]
 * @property {number[]} [sizeRange]
 * @property {Float32Array} [sizeRanges] in a crowd, one for each step
 * @property {number[]} hubs their rows
 * @property {Int16Array} votes for each hub, how many of its neighbours have each class
 * @property {Float32Array} [part] from -1 to 1
 * @property {Uint8Array} changed
 * @property {number} changedCount
 * @property {(number[] | null)[]} boundaries
 */

/**
 * @typedef {object} Panel
 * @property {string} method its name
 * @property {string} equation as MathML
 * @property {string} title
 * @property {string} summary
 * @property {string} settings
 * @property {string} citation
 * @property {string} sizeName
 * @property {boolean} sizeIsMean over the classes
 * @property {boolean} usesEdges
 * @property {string} refusal why there is no run
 * @property {Run | null} run
 */

/**
 * @typedef {object} SceneGraph
 * @property {{vertices: number, edges: number, seeds: number}} totals of the whole graph, drawn or not
 * @property {string[]} names
 * @property {Uint8Array} named
 * @property {string[] | null} texts
 * @property {(string | null)[] | null} truth
 * @property {number[]} xy
 * @property {Int32Array} degree
 * @property {Int16Array} seed
 * @property {Int16Array} hidden the true class, where that is known but not given
 * @property {string[]} [images] thumbnails, as data: URLs
 * @property {Int32Array} ends
 * @property {number[]} weight
 * @property {number} nextName
 */

/** @typedef {{name: string, colour: string, mark: string}} SceneClass */

/**
 * From taco_lib/player/scene.py.
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} note
 * @property {number} lastStep
 * @property {SceneClass[]} classes
 * @property {{name: string, remedy: string}[]} reasons
 * @property {SceneGraph} graph
 * @property {Panel[]} panels
 * @property {string[]} captions
 * @property {boolean} balanced
 * @property {string | null} focus
 * @property {string | null} part
 * @property {string[]} parts
 * @property {string} statement
 * @property {Region[]} regions
 * @property {boolean} crowded whether a chosen vertex gets a close-up
 * @property {Findings | null} findings
 * @property {Dials | null} dials
 */

/** @typedef {{name: string, vertex: boolean, values: (number | null)[], rows?: PageRow[]}} PageRow `rows` are those that it sums */
/** @typedef {{title: string, columns: string[], rows: PageRow[], total: number}} PageTable */
/** @typedef {{classes: string[], values: number[][]}} Covariance */
/** @typedef {{template: number, numbers: string[]}} Equation */
/**
 * @typedef {object} Page
 * @property {string} sentence
 * @property {Equation[]} equations
 * @property {number} aside how many of the last equations go with the details
 * @property {PageTable[]} tables
 * @property {[string, number][]} facts
 * @property {Covariance | null} matrix
 * @property {Line[]} pseudocode
 * @property {Exercise} [exercise]
 */
/** @typedef {"givens" | "disagreement" | "trust" | "weights" | "scores"} StepPart */
/** @typedef {{words: string, formula: Equation | null, part: StepPart | "start" | null, inLoop: boolean, onEdges: [string, number][]}} Line */
/**
 * One panel's view of the watched vertex, from taco_lib/player/watch.py. Its lists are by step, but for `sources` and `events`.
 * @typedef {object} Watch
 * @property {Int16Array} leaders the class to explain
 * @property {string[]} sources its loudest neighbours
 * @property {Float32Array} shares theirs
 * @property {Int16Array} rivals the best other class
 * @property {Float32Array | null} pulls what each source adds to the class, less what it adds to the rival
 * @property {string} withoutSigma
 * @property {string} rest what else it listens to, that is no vertex
 * @property {string[]} reasons
 * @property {string[][][]} tags by step: a neighbour, words to write at it, and their reason
 * @property {[number, "reached" | "flipped" | "settled"][]} events
 */
/** @typedef {{scores: number[], sizes: number[] | null, pages: (Page | null)[], noExercise: string}} Course */
/**
 * From taco_lib/player/inspector.py.
 * @typedef {{name: string, classes: number[], panels: {classes: Record<number, Course>, watch: Watch | null}[], templates: Record<number, string>}} Inspection
 */

/** @typedef {"score" | "trust" | "step by step" | "course" | "exercise"} Tab */

/** @typedef {{name: string, label: string, help: string, value: number | string | boolean, stops: (number | string | boolean)[]}} Control */
/**
 * From taco_lib/player/controls.py.
 * @typedef {object} Controls
 * @property {[string, string][]} methods names and titles
 * @property {Control[][]} panels
 * @property {number} steps
 * @property {number[]} stepStops
 * @property {boolean} followsSteps
 * @property {boolean | null} balance null where the page has its own choice of rule
 * @property {string | null} problem names all that a panel depends on but its parameters; null if no runs are sent ahead
 * @property {string} [limits] what cannot be done on a published site
 */
/** @typedef {{value: number, panel: Panel, watch: Watch | null}} Stop */
/** @typedef {Stop & {number: number, held: boolean}} Preview */

/** @typedef {{examples: [string, string][], next: [string, string] | null, fresh: boolean}} Tour names and titles */
/** @typedef {(string | [string, Record<string, string>, any[]])[]} Words texts, or a tag, attributes and more words */
/**
 * @typedef {object} Question
 * @property {Words} ask
 * @property {[string, Words][]} choices
 * @property {number | null} within how far a number may be from the answer; null if there are choices
 * @property {number | null} exercise the panel whose update is to be worked out, if that is the question
 * @property {string | null} answer null while the question is open
 * @property {string | null} [guess]
 * @property {Words} [explanation]
 */
/**
 * From taco_lib/player/guide.py.
 * @typedef {object} LessonStage
 * @property {string} title
 * @property {number} at
 * @property {number} stages
 * @property {Words} text
 * @property {Words} note
 * @property {Question | null} question
 * @property {{at: number, ask: string, answer: string, within: number | null, guess: string | null}[]} answers at the end
 * @property {boolean} canGoBack
 * @property {string | null} forward what its button says
 * @property {boolean} finished
 * @property {string[]} cues
 * @property {Tab | "parameters" | "findings" | null} opens
 * @property {boolean} plays
 */

/**
 * @typedef {object} View
 * @property {number | null} step
 * @property {string | null} selected
 * @property {string[]} pinned
 * @property {string[]} region
 * @property {string | null} focus
 * @property {string | null} part
 * @property {number[] | null} camera
 */

/**
 * From taco_lib/ui/connection.py.
 * @typedef {object} WorkspaceState
 * @property {string} page
 * @property {string} connection
 * @property {number} acknowledged
 * @property {[string, string]} refusal
 * @property {string} opening
 * @property {string} viewId
 * @property {boolean} autoplay
 * @property {string[]} done
 * @property {string[]} undone
 */

/** What the picture needs of the card. card/types.js has the rest. @typedef {Partial<CardMap>} Card */
/** @typedef {{words: string, x: number, y: number}} Region */
/** @typedef {{alone: boolean, answers: Int16Array, strength: Float32Array, keys: string[]}} CardMap */
/** @typedef {{scene: Scene, inspections: Inspection[], closeUps?: CloseUp[], view: View, workspace?: WorkspaceState, card?: Card, controls?: Controls, tour?: Tour, lesson?: LessonStage, drawn?: string}} Payload */

/** @typedef {{number: number, page: string, opening: string, step: string, kind: string, values: any[]}} Edit */
/** @typedef {{id: string, opening: string, view: View, offered: string | null}} Seen */

/**
 * The graph as drawn: the scene's, with the edits that Python has not answered yet. `row` is -1 on what is new.
 * @typedef {{name: string, x: number, y: number, row: number, seed: number, named: boolean}} Vertex
 * @typedef {{a: Vertex, b: Vertex, weight: number, row: number}} Edge
 * @typedef {{vertices: Vertex[], byName: Map<string, Vertex>, edges: Edge[], classes: SceneClass[]}} Sketch
 */

/**
 * As in taco_lib/project/drawing.py.
 * @typedef {[string, number, number]} Place
 * @typedef {{added?: Place[], moved?: Place[], edges?: [string, string, number][], seeds?: [string, string | null][], deleted?: string[]}} Drawing
 */

/** @typedef {[number, number, number]} Rgb */
/** @typedef {{paper: Rgb, ink: Rgb, dark: boolean, font: string}} Theme */
/** @typedef {"inspect" | "vertex" | "edge" | "seed" | "erase" | "lasso" | "select"} Tool */
/** @typedef {"scene" | "step" | "look" | "camera" | "paint" | "pending" | "eased" | "ahead"} Topic */
/** @typedef {{element: HTMLElement, update(topics: Set<Topic>): void}} Part */

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[], opacity?: number, round?: number}} Pen */
/** @typedef {{size: number, colour: string, align?: "left" | "center" | "right", bold?: boolean, halo?: string}} Type */
/**
 * What a picture is drawn on: a canvas or an SVG file.
 * @typedef {object} Painter
 * @property {(points: number[], pen: Pen) => void} lines separate segments, four numbers each
 * @property {(x: number, y: number, radius: number, pen: Pen) => void} disc
 * @property {(x: number, y: number, width: number, height: number, pen: Pen) => void} box
 * @property {(points: number[], pen: Pen) => void} polygon
 * @property {(x: number, y: number, radius: number, colour: Rgb, doubt: number, opacity: number) => void} blob a vertex
 * @property {(text: string, x: number, y: number, type: Type) => void} text y is the middle of the line
 * @property {(x: number, y: number, width: number, height: number, draw: () => void) => void} within moves and clips
 */

/**
 * What one panel's picture is of, from picture/shot.js.
 * @typedef {object} Shot
 * @property {string} note what the heading says of the run, over the picture's corner
 * @property {Scene} scene
 * @property {Sketch} sketch
 * @property {Panel} panel
 * @property {Run | null} rival the other panel's run
 * @property {{size: number[], used: number[], full: number}} ranges
 * @property {import("./picture/look.js").Look} look
 * @property {import("./picture/camera.js").Lens} lens
 * @property {Theme} theme
 * @property {Set<string>} cues what may be shown
 * @property {number} step whose scores are shown
 * @property {number} heardAt the step whose update is shown: the next one, while that is taken in parts
 * @property {StepPart | null} part
 * @property {Line | null} line of the pseudocode, that is lit
 * @property {number | null} flow how far the drops have come along the edges, if they are moving
 * @property {Vertex | null} watched
 * @property {Watch | null} watch
 * @property {string[]} cited the vertices that the inspector names
 * @property {View} view
 * @property {string | null} hover
 * @property {string | null} offered the row that the card offers
 * @property {string[] | null} lit
 * @property {number[][]} trail
 * @property {boolean} drawing
 * @property {number} number the panel's
 * @property {number} time the step, or a moment between two
 * @property {CloseUp | null} closeUp
 * @property {Link[] | null} chain
 * @property {number[] | null} pointed the place of the finding under the pointer
 * @property {boolean} numbers whether μ and σ are written at the vertices
 */
/** @typedef {(painter: Painter, shot: Shot) => void} Layer */
