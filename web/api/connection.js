// Whether the service is answering.

import { sleep } from "../ui/timers.js";
import { Topic } from "../ui/topic.js";

const PROBE_TIMEOUT_MS = 3000;
const PROBE_PAUSE_MS = 1000;

/** @type {Topic<boolean>} */
export const onlineChanged = new Topic();
let online = true;
/** @type {Promise<void> | null} */
let probing = null;

export const isOnline = () => online;

/** @param {boolean} now */
function setOnline(now) {
  if (online === now) return;
  online = now;
  onlineChanged.emit(now);
}

const answers = () =>
  fetch("ready", { cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    (response) => response.ok,
    () => false,
  );

async function untilOnline() {
  while (!(await answers())) {
    setOnline(false);
    await sleep(PROBE_PAUSE_MS);
  }
  probing = null;
  setOnline(true);
}

/** Finds out whether a slow or failed request means an outage. It resolves once there is none. */
export const probe = () => (probing ??= untilOnline());
