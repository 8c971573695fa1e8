// The API's types. `npm run generate` writes schema.d.ts from the OpenAPI document.
import type { components } from "../openapi/schema.js";

type Schemas = components["schemas"];

export type Account = Schemas["Account"];
export type Analysis = Schemas["Analysis"];
export type Color = Schemas["Color"];
export type Counts = Schemas["Counts"];
export type Game = Schemas["Game"];
export type GameRequest = Schemas["GameRequest"];
export type Player = Schemas["Player"];
export type Problem = Schemas["Problem"];
export type Review = Schemas["Review"];
export type Rule = Schemas["Rule"];
export type Rulebook = Schemas["Rulebook"];
export type List<T> = { items: T[]; next: string | null };
