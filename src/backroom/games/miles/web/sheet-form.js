/** The forms for sheets. A spread's numbers only ever swap places, so it stays legal. */

import { inWords } from "../../../table/web/lib/format.js";

/** @import { Character, Content, Field, Form, Host, Section, Shape, Sheet } from "./types.js" */

const PORTS = ["dover", "calais", "both"];

/** @param {Sheet[]} sheets */
function namesIn(sheets) {
  return sheets.flatMap(({ characters }) => characters.map(({ name }) => name));
}

/**
 * @param {string} name
 * @param {string} [initial]
 * @returns {Field}
 */
export function portMenu(name, initial = PORTS[0]) {
  return { name, initial, choices: PORTS.map((port) => [port, inWords(port)]) };
}

/**
 * @param {string} who
 * @param {string[]} attributes
 * @param {string[]} numbers
 */
function spreadMenus(who, attributes, numbers) {
  /** @type {Field[]} */
  const menus = attributes.map((attribute, at) => ({
    name: `${who}: ${inWords(attribute)}`,
    initial: numbers[at],
    isNumber: true,
    choices: [...new Set(numbers)].map((number) => [number, number]),
    changed: (drafts, chosen) => {
      const held = menus.map((menu) => drafts.read(menu));
      /** @type {(list: string[], number: string) => number} */
      const count = (list, number) => list.filter((each) => each === number).length;
      const displaced = numbers.find((number) => count(held, number) < count(numbers, number));
      const other = menus.find((_, place) => place !== at && held[place] === chosen);
      if (displaced && other) drafts.write(other, displaced);
    },
  }));
  return menus;
}

/**
 * @param {Content} content
 * @param {number} place 0 is the Leader.
 * @param {string[]} freeNames Nobody else has them, or will be offered them.
 * @param {Character} [current] If given, only its words can change.
 * @returns {Section & { shape: Shape }}
 */
function characterSection({ prompts, attributes, spreads }, place, freeNames, current) {
  const isLeader = place === 0;
  const who = isLeader ? "Leader" : `Supporting character ${place}`;
  const name = {
    name: `${who}: Name`,
    requiredAs: "A character's name",
    prompts: prompts.name,
    firstPrompts: freeNames,
    initial: current?.name,
  };
  const title = {
    name: `${who}: ${isLeader ? "Alias, if any" : "Role"}`,
    requiredAs: isLeader ? undefined : "A supporting character's role",
    prompts: isLeader ? prompts.alias : prompts.role,
    initial: current?.title,
  };
  const descriptors = ["One word for them", "And another"].map((label, at) => ({
    name: `${who}: ${label}`,
    requiredAs: "A descriptor",
    prompts: prompts.descriptor,
    initial: current?.descriptors[at],
  }));
  const numbers = spreads[isLeader ? 0 : 1].map(String);
  const spread = current ? undefined : spreadMenus(who, attributes, numbers);
  return {
    legend: who,
    fields: [name, title, ...descriptors],
    spread,
    shape: { name, title, descriptors, ...(spread && { attributes: spread }) },
  };
}

/**
 * @param {Content} content
 * @param {Sheet[]} sheets Everyone's.
 * @param {number} seat
 * @returns {Form}
 */
export function characterForm(content, sheets, seat) {
  const taken = namesIn(sheets);
  const freeNames = content.prompts.name.filter((name) => !taken.includes(name));
  const section = characterSection(content, sheets[seat].characters.length, freeNames);
  return {
    title: "A new character",
    button: "Save",
    sections: [section],
    shape: section.shape,
    hasArrived: ({ organizations }, drafts) => {
      const written = section.fields.map((field) => drafts.read(field).trim());
      return organizations[seat].characters.some(({ name, title, descriptors }) =>
        [name, title, ...descriptors].every((words, at) => words === written[at]),
      );
    },
  };
}

/**
 * @param {Content} content
 * @param {number} at
 * @param {Sheet["assets"][number]} [current]
 * @returns {Field[]} Its name and its port.
 */
function assetFields({ prompts, ports }, at, current) {
  const port = portMenu(`Port of Asset ${at + 1}`, current?.port);
  /** @type {Field["changed"]} */
  const changed = (drafts, text) => Object.hasOwn(ports, text) && drafts.write(port, ports[text]);
  const name = {
    name: `Asset ${at + 1}`,
    requiredAs: "An Asset",
    prompts: prompts.asset,
    initial: current?.name,
    changed,
  };
  port.follows = name;
  return [name, port];
}

/**
 * @param {Host["reference"]} reference
 * @param {Sheet[]} readyMade This seat's. No other seat is offered the names in them.
 * @param {Sheet} [current] If given, only its words can change.
 * @returns {Form}
 */
export function sheetForm({ content, options }, readyMade, current) {
  const name = {
    name: "Organization",
    requiredAs: "An Organization's name",
    prompts: content.prompts.organization,
    firstPrompts: readyMade.map((sheet) => sheet.name),
    initial: current?.name,
  };
  const assets = Array.from({ length: Number(options.assets) }, (_, at) =>
    assetFields(content, at, current?.assets[at]),
  );
  const cast = current?.characters.length ?? 1 + Number(options.supporting_characters);
  const characters = Array.from({ length: cast }, (_, at) => {
    const isOptional = at > 0 && !current;
    return {
      ...characterSection(content, at, namesIn(readyMade), current?.characters[at]),
      hint: isOptional ? "You may leave this blank, and fill it in between scenes." : undefined,
      isFolded: at > 0,
      isOptional,
    };
  });
  const organization = {
    hint: "Name your band of spies, smugglers or constables, and its Assets: people or things that it can lean on.",
    fields: [name, ...assets.flat()],
  };
  return {
    title: "Your sheets",
    button: current ? "Save" : "Hand in the sheets",
    sections: [organization, ...characters],
    naming: {
      fields: [name, ...characters.slice(0, 1).map(({ fields }) => fields[0])],
      joint: ", led by ",
    },
    shape: {
      name,
      assets: assets.map(([text, port]) => ({ name: text, port })),
      characters: characters.map(({ shape }) => shape),
    },
  };
}
