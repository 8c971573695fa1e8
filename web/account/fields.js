// The fields that the account's forms share.

import { input } from "../ui/forms.js";

/** @import { Rulebook } from "../types.js" */

export const nameField = (value = "") =>
  input("Name", "name", { value, required: true, autocomplete: "username" });

/** @type {(label: string, name: string) => HTMLElement} */
export const passwordField = (label, name) =>
  input(label, name, { type: "password", required: true, autocomplete: "current-password" });

/** @type {(rules: Rulebook, required: boolean) => HTMLElement} */
export const newPasswordField = ({ limits }, required) =>
  input(required ? "New password" : "Password (optional)", "password", {
    type: "password",
    required,
    autocomplete: "new-password",
    minLength: limits.password_min_chars,
    maxLength: limits.password_max_chars,
    placeholder: `${limits.password_min_chars} characters or more`,
  });
