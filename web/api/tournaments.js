// The routes for tournaments.

import { get, post, send } from "./request.js";

/** @import { Query } from "./request.js" */
/** @import { List, Tournament, TournamentRequest, TournamentSummary } from "../types.js" */

/** @param {string} id */
export const tournamentPath = (id) => `tournaments/${encodeURIComponent(id)}`;

/** @type {(query: Query) => Promise<List<TournamentSummary>>} */
export const listTournaments = (query) => get("tournaments", query);

/** @type {(id: string) => Promise<Tournament>} */
export const getTournament = (id) => get(tournamentPath(id));

/** @type {(request: TournamentRequest) => Promise<Tournament>} */
export const createTournament = (request) => post("tournaments", request);

/** @typedef {"join" | "withdraw" | "rounds" | "results" | "finish"} Command */

/** @type {(id: string, name: Command, body?: object) => Promise<Tournament>} */
export const command = (id, name, body) => post(`${tournamentPath(id)}/${name}`, body);

/** @type {(id: string) => Promise<Blob>} */
export const downloadStandings = (id) =>
  send("GET", tournamentPath(id), { headers: { Accept: "text/csv" } });
