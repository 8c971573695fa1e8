import { listGames, register, tokenOwner } from "../api.js";
import { button, byId, fill, html } from "../dom.js";
import { account, setAccount } from "../storage.js";
import { onSubmit, setUpDialog } from "./dialog.js";
import { gameList } from "./tables.js";

const opener = byId("open-account", HTMLButtonElement);

export const openAccount = () => opener.click();

/** Shows who is signed in. @param {boolean} [isNew] Whether they have yet to save their token. */
function draw(isNew = false) {
  const me = account();
  opener.textContent = me?.name ?? "Sign in";
  byId("signed-out", HTMLElement).hidden = Boolean(me);
  const panel = byId("signed-in", HTMLElement);
  if (!me) return fill(panel);
  const token = html("input", {
    value: me.token,
    readOnly: true,
    ariaLabel: "Your token",
  });
  token.onfocus = () => token.select();
  const advice = html("p", {}, "Keep it safe. It is the only way to sign in again.");
  fill(
    panel,
    html("h2", {}, `Signed in as ${me.name}`),
    html("details", { open: isNew }, html("summary", {}, "Your token"), advice, token),
    html("div", { id: "own-games" }),
    button("Sign out", () => setAccount(null)),
  );
}

async function listOwnGames() {
  const player = account()?.name;
  if (!player) return;
  const lists = await Promise.all(
    ["waiting", "playing"].map((status) => listGames({ player, status, limit: "10" })),
  );
  const [games, place] = [
    lists.flatMap(({ items }) => items),
    document.getElementById("own-games"),
  ];
  if (place && games.length > 0)
    fill(place, html("h2", {}, "Challenges and games under way"), gameList(games));
}

export function setUpAccount() {
  draw();
  addEventListener("accountchange", () => draw());
  setUpDialog("account", () => {
    draw();
    return listOwnGames();
  });
  onSubmit("register-form", async (values, form) => {
    const { name, token } = await register(values.name ?? "");
    form.reset();
    setAccount({ name, token });
    draw(true);
  });
  onSubmit("sign-in-form", async (values, form) => {
    const token = values.token?.trim() ?? "";
    // Anything else could not even be sent as a header.
    const owner = /^[!-~]+$/.test(token) && (await tokenOwner(token).catch(unlessInvalid));
    if (!owner) throw new Error("no player has that token");
    form.reset();
    setAccount({ name: owner.name, token });
    await listOwnGames();
  });
}

/** @param {{ code?: string }} error */
function unlessInvalid(error) {
  if (error.code !== "invalid_token") throw error;
  return null;
}
