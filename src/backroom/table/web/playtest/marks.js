/** What a note may say with one tap. */

/** @type {Record<import("../types.js").PinnedNote["mark"], string>} */
export const MARKS = { unclear: "Unclear", dull: "Dull", loved: "Loved it", other: "Note" };

export const LONGEST_REMARK = 2000;
export const SCALE = [1, 2, 3, 4, 5];
