/** Picks a scene's two Attributes from six, in place of fifteen buttons for the pairs. */

import { choiceButton } from "../../../table/web/lib/choices.js";
import { html, spoken } from "../../../table/web/lib/dom.js";
import { inWords } from "../../../table/web/lib/format.js";
import { activeCharacter } from "./names.js";

/** @import { Action, Decision } from "../../../table/web/types.js" */
/** @import { Host, Table } from "./types.js" */

/** @param {Action} action Its id is like "attributes:stealth+network". */
function pairOf(action) {
  return action.id.split(":")[1].split("+");
}

export class AttributePicker {
  /** @type {{ decision: string, pair: string[] } | undefined} The older choice is first. */
  #picked;
  #host;
  #redraw;

  /**
   * @param {Host} host
   * @param {() => void} redraw
   */
  constructor(host, redraw) {
    this.#host = host;
    this.#redraw = redraw;
  }

  /**
   * @param {Decision} decision
   * @param {Action} action
   */
  pick(decision, action) {
    this.#picked = { decision: decision.id, pair: pairOf(action) };
  }

  /**
   * It starts on the pair that favours the Framer most, of those that suit the scene. The last two
   * that were tapped are chosen.
   * @param {Table} table
   * @param {Decision} decision
   */
  describe(table, { id, actions }) {
    const suiting = actions.filter(({ detail }) => detail.suits);
    const [best] = [...(suiting.length > 0 ? suiting : actions)].sort(
      (a, b) => Number(b.detail.margin) - Number(a.detail.margin),
    );
    const pair = this.#picked?.decision === id ? this.#picked.pair : pairOf(best);
    const { framer = 0, target = 0 } = table.view.scene ?? {};
    const [own, theirs] = [framer, target].map((seat) => activeCharacter(table, seat)?.attributes);
    const toggles = this.#host.reference.content.attributes.map((name, at) => {
      const click = () => {
        if (name !== pair[1]) this.#picked = { decision: id, pair: [pair[1], name] };
        this.#redraw();
      };
      return html(
        "button",
        {
          type: "button",
          class: "tile toggle",
          key: name,
          "aria-pressed": String(pair.includes(name)),
          "data-repeats": true,
          click,
        },
        html("b", {}, inWords(name)),
        html("small", {}, `you ${own?.[at]}, they ${theirs?.[at]}`),
        suiting.flatMap(pairOf).includes(name) &&
          html("small", { class: "suits" }, "suits", spoken(" the scene")),
      );
    });
    const chosen = actions.find((action) => pairOf(action).every((name) => pair.includes(name)));
    const confirm = chosen
      ? choiceButton(chosen, this.#host.act)
      : html("button", { type: "button", disabled: true }, "That pair was ruled out");
    return [html("div", { class: "tiles" }, toggles), html("div", { class: "main-row" }, confirm)];
  }
}
