// Numbers, times and phrases.

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} change */
export const signed = (change) =>
  `${Math.round(change) < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;

/** @type {(...parts: (string | false | null | undefined)[]) => string} */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Such as "3 days" or "25 seconds". @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 86_400) return counted(Math.round(seconds / 86_400), "day");
  if (seconds >= 7200) return counted(Math.round(seconds / 3600), "hour");
  if (seconds >= 120) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.ceil(seconds), "second");
}

/** Such as "4:05", "1:30:00" or "3 days". @param {number} ms */
export function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds >= 86_400) return duration(seconds);
  /** @param {number} part */
  const padded = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  return seconds >= 3600
    ? `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`
    : `${Math.floor(seconds / 60)}:${padded(seconds)}`;
}

/** A question mark says that it rests on few games. @param {{ rating: number, provisional: boolean } | undefined} entry */
export const ratingText = (entry) =>
  entry ? `${Math.round(entry.rating)}${entry.provisional ? "?" : ""}` : "–";
