// The API's types. `npm run generate` writes schema.d.ts from the OpenAPI document.
import type { components } from "../openapi/schema.js";

type Schemas = components["schemas"];

export type List<T> = { items: T[]; next: string | null };
export type Rulebook = Schemas["Rulebook"];

export type Analysis = Schemas["Analysis"];
export type Archive = Schemas["Archive"];
export type Color = Schemas["Color"];
export type Game = Schemas["Game"];
export type GameRequest = Schemas["GameRequest"];
export type Opening = Schemas["Opening"];
export type OpeningStep = NonNullable<Game["opening_step"]>;
export type Remark = Schemas["Remark"];
export type Review = Schemas["Review"];
export type Rule = Schemas["Rule"];
export type Seat = Schemas["Seat"];
export type SeatRequest = Schemas["SeatRequest"];
export type Seek = Schemas["Seek"];
export type SeekRequest = Schemas["SeekRequest"];
export type Summary = Schemas["Summary"];
export type AnyGame = Game | Summary;
/** What a game, a seek and a tournament's games have in common. */
export type Terms = Omit<SeekRequest, "rating_range">;

export type AccountChanges = Schemas["AccountChanges"];
export type BlockedPlayer = Schemas["BlockedPlayer"];
export type Counts = Schemas["Counts"];
export type Device = Schemas["Device"];
export type IssuedToken = Schemas["IssuedToken"];
export type Player = Schemas["Player"];
export type RatingChange = Schemas["RatingChange"];
export type RegisterRequest = Schemas["RegisterRequest"];
export type Statistic = Schemas["Statistic"];

export type Puzzle = Schemas["Puzzle"];
export type PuzzleVerdict = Schemas["PuzzleVerdict"];

export type Pairing = Schemas["Pairing"];
export type Tournament = Schemas["Tournament"];
export type TournamentRequest = Schemas["TournamentRequest"];
export type TournamentSummary = Schemas["TournamentSummary"];
