// What the browser remembers: who is signed in, the last game, and which seats are played here.

/** @typedef {{ name: string, token: string }} SignIn */
/** @typedef {"localStorage" | "sessionStorage"} Area */

/** Stands in for storage that the browser refuses. @type {Map<string, string>} */
const fallback = new Map();

/** @type {(area: Area, key: string) => any} */
function read(area, key) {
  try {
    return JSON.parse(fallback.get(key) ?? window[area].getItem(`gomoku.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, value: unknown) => void} */
function write(area, key, value) {
  try {
    window[area].setItem(`gomoku.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

/** @returns {SignIn | null} */
export const account = () => read("localStorage", "account");

/** Fires `accountchange` on the window. @param {SignIn | null} signIn */
export function setAccount(signIn) {
  write("localStorage", "account", signIn);
  dispatchEvent(new Event("accountchange"));
}

/** @returns {string | null} */
export const lastGame = () => read("localStorage", "game");

/** @param {string} id */
export const setLastGame = (id) => write("localStorage", "game", id);

/**
 * The seats taken in this very tab, so that two tabs can play each other.
 * @type {(id: string) => number[] | null}
 */
export const seatsOfTab = (id) => read("sessionStorage", `seats.${id}`);

/** @type {(id: string) => number[] | null} */
export const seatsOfBrowser = (id) => seatsOfTab(id) ?? read("localStorage", `seats.${id}`);

/** @type {(id: string, seats: number[]) => void} */
export function setSeats(id, seats) {
  write("sessionStorage", `seats.${id}`, seats);
  write("localStorage", `seats.${id}`, seats);
}
