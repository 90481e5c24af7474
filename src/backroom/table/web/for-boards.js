/** What an author's `web/board.js` may import. These names stay from release to release. */

export { createBoard as createCardBoard } from "./cards/board.js";
export { cardBack, cardFace } from "./cards/face.js";
export { answering, choiceButton } from "./lib/choices.js";
export { fill, html, svg } from "./lib/dom.js";
export { seatName } from "./lib/format.js";
export { seal } from "./lib/seal.js";
