// What the browser remembers: who is signed in, their settings, and which guests' seats are played here.

/**
 * The first release kept only `name` and `token`.
 * @typedef {{ name: string, token: string, id?: string, anonymous?: boolean }} Account
 */
/** @typedef {{ account: Account, newToken: string, game: string, strength: number, seek: Record<string, string> }} Kept */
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

/** @type {<Key extends keyof Kept>(key: Key) => Kept[Key] | null} */
export const recall = (key) => read("localStorage", key);

/** @type {<Key extends keyof Kept>(key: Key, value: Kept[Key] | null) => void} */
export const remember = (key, value) => write("localStorage", key, value);

export const account = () => recall("account");

/**
 * The seats taken in this very tab, so that two tabs can play each other as guests.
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
