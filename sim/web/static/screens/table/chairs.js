/** Who sits where at a table for friends, and what may be done about each chair. */

/** @import {Seat} from "./seat.js" */

import { button, h, row } from "../../dom.js";
import { kept } from "../../kept.js";

/** @param {Seat} seat @param {number} chair */
function standing({ room }, chair) {
  const { person, present, ready, left } = room.chairs[chair];
  if (!person) return "the computer";
  if (chair === room.chair) return "you";
  return left ? "the computer stands in" : present ? (ready ? "ready" : "here") : "away";
}

/** For one who is idle or gone. @param {Seat} seat @param {number} chair */
function takings(seat, chair) {
  const { name, left } = seat.room.chairs[chair];
  /** @param {string} label @param {boolean} free */
  const taking = (label, free) =>
    button(label, () => seat.act("stand-in", { chair, free }, "POST"), {
      "aria-label": `${label}: ${name}`,
      "data-key": `${label} ${chair}`,
    });
  return [!left && taking("Let the computer play", false), taking("Free the seat", true)];
}

/** @param {Seat} seat @param {number} chair */
function actions(seat, chair) {
  const { room } = seat;
  const { name, person, present, idle } = room.chairs[chair];
  const partner = room.chairs[(chair + 2) % 4].name;
  const named = (/** @type {string} */ label) => ({
    "aria-label": label,
    "data-key": `chair ${chair}`,
  });
  if (room.chair === null) {
    const sit = () =>
      seat.act("seats", { chair, name: kept("choices").name || `Player ${chair + 1}` }, "POST");
    if (room.asking) return [];
    if (person)
      return [
        button(
          "This is my seat",
          () => seat.act("knocks", { chair }, "POST"),
          named(`This is my seat: ${name}`),
        ),
      ];
    return [
      !room.over &&
        button("Sit here", sit, { ...named(`Sit here, as partner of ${partner}`), class: "main" }),
    ];
  }
  if (chair === room.chair) return [];
  const move = button(
    person ? "Swap chairs" : "Move here",
    () => seat.wish({ chair }),
    named(`${person ? "Swap chairs with" : "Move here, in place of"} ${name}`),
  );
  const gone = person && !room.over && (idle || !present);
  return [!room.hands && move, ...(gone ? takings(seat, chair).slice(room.hands ? 0 : 1) : [])];
}

/** Partners are side by side. @param {Seat} seat */
export function drawChairs(seat) {
  const teams = [0, 1].map((team) => {
    const chairs = [team, team + 2].map((chair) =>
      h(
        "div",
        { class: "chair" },
        h(
          "p",
          {},
          h("b", {}, seat.room.chairs[chair].name),
          " ",
          h("span", { class: "quiet" }, standing(seat, chair)),
        ),
        actions(seat, chair),
      ),
    );
    return h("div", { class: "team", role: "group", "aria-label": "Partners" }, chairs);
  });
  return [teams[0], h("p", { class: "against quiet" }, "against"), teams[1]];
}

/** What the table must answer, or should know. @param {Seat} seat @returns {(Node | false)[]} */
export function drawNotices(seat) {
  const { room } = seat;
  const name = (/** @type {number} */ chair) => room.chairs[chair].name;
  /** @param {string} words @param {(Node | false)[]} buttons */
  const notice = (words, buttons = []) =>
    h("div", { class: "verdict" }, h("p", {}, words), row(buttons));
  const knocks = room.knocks
    .filter((knock) => !knock.agreed)
    .map(({ chair, code }) => {
      const answer = (/** @type {boolean} */ agrees) => () =>
        seat.act("knocks", { code, agrees }, "PATCH");
      const whose = chair === room.chair ? "your" : `${name(chair)}'s`;
      return notice(
        `Someone on another browser asks for ${whose} seat. Agree only if they tell you the number ${code}.`,
        [button("Let them in", answer(true)), button("Refuse", answer(false))],
      );
    });
  const idle = room.chairs.findIndex((each, chair) => each.idle && chair !== room.chair);
  const undone = room.undone_by !== null && room.undone_by !== room.chair;
  return [
    knocks[0],
    !knocks[0] &&
      idle >= 0 &&
      notice(`${name(idle)} has kept the table waiting.`, takings(seat, idle)),
    seat.own.left &&
      !room.over &&
      notice("The computer is playing for you.", [
        button("Take my seat back", () => seat.wish({ left: false })),
      ]),
    undone && notice(`${name(room.undone_by ?? 0)} took a move back.`),
  ];
}

/** @param {Seat} seat */
export function tallyTold({ room, own }) {
  if (!room.friends) return `You have won ${own.wins} of ${room.games}.`;
  const wins = room.chairs.filter((each) => each.person).map(({ name, wins }) => `${name} ${wins}`);
  return `Games won, of ${room.games}: ${wins.join(", ")}.`;
}
