// Refusals in a player's words, chosen by their code. The API's own details are for programmers.

import { capitalised } from "./text.js";

/** Something that the page itself refuses. Its message is shown as it is. */
export class Refusal extends Error {}

const TOO_FAST = "That was too much at once. Wait a moment, and try again.";

/** @type {Record<string, string>} */
const WORDS = {
  unreachable: "The service cannot be reached, so that may not have gone through.",
  internal_error: "Something went wrong in the service. Try again.",
  busy: "The service is busy. Try again in a moment.",
  rate_limited: TOO_FAST,
  too_large: "That is too big to send.",
  request_timeout: "That took too long to send. Try again.",
  invalid_request: "That was not accepted. Check what you entered.",
  route_not_found: "There is nothing at this address.",

  token_required: "Sign in to do that.",
  invalid_token: "You have been signed out. Sign in again to do that.",
  wrong_credentials: "The name or the password is wrong.",
  too_many_attempts: "There have been too many wrong passwords. Wait a few minutes.",
  guests_disabled: "Only registered players can play here. Sign in first.",
  registration_closed: "Only this site’s operator can make or rename accounts.",
  name_taken: "That name is registered or in use. Choose another, or sign in if it is yours.",
  player_not_found: "No registered player has that name.",
  token_not_found: "That device is signed out already.",
  suspended: "A suspended account cannot start or join games.",
  blocked: "That player does not accept games with you.",
  too_many_blocks: "You cannot block any more players. Unblock one first.",

  game_not_found: "There is no such game. Check that the link is complete.",
  game_not_started: "The game has not started yet.",
  game_not_over: "The game is not over yet.",
  archived_game: "This game is a record from an archive, and is not played on.",
  game_over: "The game is over.",
  not_your_seat: "That seat is someone else’s. Sign in if it is yours.",
  not_your_turn: "It is not your turn.",
  seat_taken: "Someone else has taken that seat.",
  version_conflict: "The game changed just before that. Look again.",
  point_occupied: "That point is taken.",
  point_out_of_range: "That point is off the board.",
  forbidden_point: "Renju forbids that point to black.",
  outside_zone: "The opening does not allow a stone there.",
  symmetric_points: "Two of those points make the same shape, turned or mirrored. Change one.",
  wrong_opening_step: "The opening calls for something else first.",
  count_out_of_range: "The opening does not allow that number.",
  wrong_point_count: "Mark just as many points as the opening asks for.",
  not_proposed: "Pick one of the points that were offered.",
  pass_not_allowed: "A pass is allowed only in renju, once six stones are down.",
  tournament_game: "A tournament’s game allows no undo and no rematch, and cannot be called off.",
  nothing_to_undo: "There is no move to take back.",
  rated_game: "A rated game allows no undo and no hints.",
  too_late_to_abort: "Both sides have played, so it is too late to call it off.",
  no_offer: "That offer is no longer open.",
  offer_mismatch: "Answer the open offer first.",
  too_many_offers: "You have made enough offers for one turn.",
  too_many_challenges: "You have too many challenges open to that player.",
  seek_not_found: "The search has ended. Start it again.",

  several_games: "The file holds several games. Say which, or keep them all.",
  too_many_games: "The file holds too many games. Split it.",
  not_deletable: "Only whoever imported a game can delete it.",
  not_exportable: "That format cannot hold this game. SGF can.",

  puzzle_not_found: "There is no such puzzle.",
  tournament_not_found: "There is no such tournament. Check that the link is complete.",
  not_entered: "That player is not in the tournament.",
  pairing_not_found: "That game is no longer in the round.",
  not_organiser: "Only the organiser can do that.",
  own_game: "You cannot set the result of a rated game that you are playing. Play it out.",
  already_entered: "A player of that name is in the tournament already.",
  tournament_full: "The tournament is full.",
  entries_closed: "It is too late to join this tournament.",
  tournament_over: "The tournament is over.",
  round_unfinished: "A game of this round has no result yet.",
  too_few_players: "A round needs two players.",
  too_many_tournaments: "You organise too many unfinished tournaments. Finish one first.",
};

/**
 * @param {unknown} error
 * @param {Record<string, string>} [wording] Better words for some codes, in one place.
 */
export function explain(error, wording = {}) {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof Error && "code" in error && typeof error.code === "string")) {
    // It is the page's own fault, so it belongs in the console too.
    reportError(error);
    return "Something went wrong. Reload the page.";
  }
  // Only the service knows what is wrong with a file. Its advice, after a semicolon, is about the API.
  if (error.code === "invalid_record") return `${capitalised(error.message.split("; ")[0] ?? "")}.`;
  return wording[error.code] ?? WORDS[error.code] ?? "The service could not do that.";
}
